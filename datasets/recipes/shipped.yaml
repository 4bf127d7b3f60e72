# The fine-tuning of the shipped reader; see docs/training.md. Run again, it goes on from the shipped models.
# A second, shorter round followed it: seed 5, 1,000 steps, rate 0.0002, blend 0.4.
# It suits a CPU. With a GPU, multiply the counts by 10 and the steps by 20, and use batches of 64.
version: 1
seed: 4

data:
  - render: {seed: 121, count: 3500, size: [224, 224], pig_px: [40, 100], per_camera: 2, faults: false}
    weight: 17
  - render: {seed: 125, count: 4000, size: [224, 224], pig_px: [40, 100], elevation: [6, 36], per_camera: 2, faults: false}
    weight: 18
  - render: {seed: 129, count: 1500, size: [256, 256], pig_px: [90, 160], elevation: [5, 50], per_camera: 2, faults: false}
    weight: 11
  - render: {kind: throws, seed: 127, count: 3000, size: [160, 160], pig_px: [22, 38], elevation: [25, 89.9], per_camera: 2}
    weight: 15
  - render: {seed: 128, count: 2000, size: [160, 160], pig_px: [22, 44], per_camera: 2}
    weight: 11
  - render: {kind: near, seed: 122, count: 2400, size: [192, 192], pig_px: [40, 64], elevation: [14, 89.9], per_camera: 3, faults: false}
    weight: 9
  - render: {kind: contact, seed: 123, count: 5400, size: [192, 192], pig_px: [40, 72], elevation: [14, 89.9], per_camera: 3, faults: false}
    weight: 7
  - render: {kind: empty, seed: 103, count: 400, size: [288, 288], pig_px: [24, 90], faults: false}
    weight: 2
  # 421 frames of one pig on paper: tuomoko/sikatrain, filmed and labelled by Tuomo Kohtamäki (MIT).
  - {folder: ../../../shared/real/single-train, weight: 5, optional: true}
  # Cards and dice on tables, then leaves, faces, food and toys: see the model card for their sources.
  - {pig_free: ../../runs/clutter, weight: 2, optional: true}
  - {pig_free: ../../runs/pig-free, weight: 3, optional: true}

reader: {steps: 3400, batch: 32, rate: 0.0004, frozen: 2, keep_norms: true, blend: 0.8}

calibration:
  - {seed: 201, count: 1000, size: [288, 288], pig_px: [28, 150], per_camera: 4}
  - {kind: near, seed: 202, count: 300, size: [224, 224], pig_px: [40, 80], per_camera: 4}
  - {kind: contact, seed: 203, count: 700, size: [224, 224], pig_px: [40, 90], elevation: [15, 89.9], per_camera: 4}
  - {kind: throws, seed: 204, count: 300, size: [384, 288], pig_px: [40, 72], per_camera: 4}
  - {kind: throws, seed: 205, count: 300, size: [384, 288], pig_px: [40, 72], elevation: [10, 35], per_camera: 4}
  - {kind: throws, seed: 206, count: 300, size: [192, 192], pig_px: [14, 34], per_camera: 4}
  - {kind: overlap, seed: 207, count: 300, size: [224, 224], pig_px: [40, 90], elevation: [10, 40], per_camera: 4}
  - {kind: overlap, seed: 208, count: 200, size: [224, 224], pig_px: [44, 90], per_camera: 4}
  - {kind: prints, seed: 209, count: 200, size: [384, 384], pig_px: [40, 60], per_camera: 4}
  - {kind: empty, seed: 210, count: 200, size: [288, 288], pig_px: [24, 90]}
