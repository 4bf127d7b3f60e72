# Fine-tuning on low views and real clutter, which followed shipped.yaml; see docs/training.md.
version: 1
seed: 4

data:
  - render: {seed: 125, count: 4500, size: [224, 224], pig_px: [40, 100], elevation: [6, 36], per_camera: 2, faults: false}
    weight: 32
  - render: {seed: 121, count: 5000, size: [224, 224], pig_px: [40, 100], per_camera: 2, faults: false}
    weight: 32
  - render: {kind: near, seed: 122, count: 3000, size: [192, 192], pig_px: [40, 64], elevation: [14, 89.9], per_camera: 3, faults: false}
    weight: 15
  - render: {kind: contact, seed: 123, count: 7000, size: [192, 192], pig_px: [40, 72], elevation: [14, 89.9], per_camera: 3, faults: false}
    weight: 5
  # 421 frames of one pig on paper: tuomoko/sikatrain, filmed and labelled by Tuomo Kohtamäki (MIT).
  - {folder: ../../../shared/real/single-train, weight: 7, optional: true}
  # Cards and dice on tables, then leaves, faces, food and toys: see the model card for their sources.
  - {pig_free: ../../runs/clutter, weight: 4, optional: true}
  - {pig_free: ../../runs/pig-free, weight: 5, optional: true}

reader: {steps: 4000, batch: 16, rate: 0.0002, frozen: 2, keep_norms: true, blend: 0.6}
