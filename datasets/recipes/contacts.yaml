# The training of the shipped contact classifier; see docs/training.md. It starts from the reader's weights.
# A first round went before it: 4,200 steps at a rate of 0.0012, with no boxes and without seeds 131 to 133.
version: 1
seed: 3

data:
  - render: {kind: contact, seed: 123, count: 5400, size: [192, 192], pig_px: [40, 72], elevation: [14, 89.9], per_camera: 3, faults: false}
    weight: 18
  - render: {kind: contact, seed: 126, count: 2700, size: [192, 192], pig_px: [44, 80], elevation: [35, 89.9], per_camera: 3, faults: false}
    weight: 14
  - render: {kind: contact, seed: 133, count: 4000, size: [192, 192], pig_px: [44, 80], elevation: [10, 89.9], per_camera: 4, faults: false}
    weight: 20
  - render: {kind: overlap, seed: 131, count: 5000, size: [192, 192], pig_px: [40, 76], elevation: [10, 38], per_camera: 4, faults: false}
    weight: 50
  - render: {kind: overlap, seed: 132, count: 4400, size: [192, 192], pig_px: [44, 80], elevation: [35, 89.9], per_camera: 4, faults: false}
    weight: 32
  - render: {kind: near, seed: 122, count: 2400, size: [192, 192], pig_px: [40, 64], elevation: [14, 89.9], per_camera: 3, faults: false}
    weight: 10
  - render: {kind: near, seed: 124, count: 1500, size: [192, 192], pig_px: [40, 70], elevation: [10, 70], per_camera: 3, faults: false}
    weight: 10
  - render: {seed: 121, count: 3500, size: [224, 224], pig_px: [40, 100], per_camera: 2, faults: false}
    weight: 20
  - render: {seed: 125, count: 4000, size: [224, 224], pig_px: [40, 100], elevation: [6, 36], per_camera: 2, faults: false}
    weight: 12
  - render: {seed: 129, count: 1500, size: [256, 256], pig_px: [90, 160], elevation: [5, 50], per_camera: 2, faults: false}
    weight: 6
  - render: {seed: 128, count: 2000, size: [160, 160], pig_px: [22, 44], per_camera: 2}
    weight: 8
  # 421 frames of one pig on paper: tuomoko/sikatrain, filmed and labelled by Tuomo Kohtamäki (MIT).
  - {folder: ../../../shared/real/single-train, weight: 3, optional: true}
  # Cards and dice on tables, then leaves, faces, food and toys: see the model card for their sources.
  - {pig_free: ../../runs/clutter, weight: 1.5, optional: true}
  - {pig_free: ../../runs/pig-free, weight: 1.5, optional: true}

contact: {steps: 6500, batch: 32, rate: 0.001, frozen: 2}
