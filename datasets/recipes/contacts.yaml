# The training of the shipped contact classifier; see docs/training.md. It starts from the reader's weights.
# The shipped file is the checkpoint at step 1,600 of this schedule.
version: 1
seed: 3

data:
  - render: {kind: contact, seed: 123, count: 7000, size: [192, 192], pig_px: [40, 72], elevation: [14, 89.9], per_camera: 3, faults: false}
    weight: 40
  - render: {kind: near, seed: 122, count: 3000, size: [192, 192], pig_px: [40, 64], elevation: [14, 89.9], per_camera: 3, faults: false}
    weight: 20
  - render: {seed: 121, count: 5000, size: [224, 224], pig_px: [40, 100], per_camera: 2, faults: false}
    weight: 25
  - render: {seed: 125, count: 4500, size: [224, 224], pig_px: [40, 100], elevation: [6, 36], per_camera: 2, faults: false}
    weight: 12
  # 421 frames of one pig on paper: tuomoko/sikatrain, filmed and labelled by Tuomo Kohtamäki (MIT).
  - {folder: ../../../shared/real/single-train, weight: 4, optional: true}
  # Cards and dice on tables, then leaves, faces, food and toys: see the model card for their sources.
  - {pig_free: ../../runs/clutter, weight: 1.5, optional: true}
  - {pig_free: ../../runs/pig-free, weight: 1.5, optional: true}

contact: {steps: 5000, batch: 32, rate: 0.0012, frozen: 2}
