# The last fine-tuning of the shipped reader; see docs/training.md. Run again, it goes on from the shipped models.
# It suits a CPU. With a GPU, multiply the counts by 10 and the steps by 20, and use batches of 64.
version: 1
seed: 6

data:
  - render: {seed: 141, count: 2000, size: [224, 224], pig_px: [40, 100], per_camera: 2, faults: false}
    weight: 20
  - render: {seed: 142, count: 2200, size: [192, 192], pig_px: [40, 100], elevation: [5, 36], per_camera: 2, faults: false}
    weight: 22
  - render: {seed: 143, count: 1000, size: [256, 256], pig_px: [90, 160], elevation: [5, 40], per_camera: 2, faults: false}
    weight: 12
  - render: {kind: overlap, seed: 144, count: 900, size: [192, 192], pig_px: [40, 76], elevation: [8, 45], per_camera: 3, faults: false}
    weight: 9
  - render: {seed: 145, count: 1200, size: [160, 160], pig_px: [22, 44], per_camera: 2}
    weight: 13
  - render: {kind: near, seed: 146, count: 450, size: [192, 192], pig_px: [40, 64], elevation: [14, 89.9], per_camera: 3, faults: false}
    weight: 5
  - render: {kind: contact, seed: 147, count: 750, size: [192, 192], pig_px: [40, 72], elevation: [8, 89.9], per_camera: 3, faults: false}
    weight: 6
  # 421 frames of one pig on paper: tuomoko/sikatrain, filmed and labelled by Tuomo Kohtamäki (MIT).
  - {folder: ../../../shared/real/single-train, weight: 7, optional: true}
  # Cards and dice on tables: shared/real/clutter without its coins, which are only tested on.
  - {pig_free: ../../runs/clutter, weight: 3, optional: true}
  # Leaves, faces and food: see the model card for their sources.
  - {pig_free: ../../runs/pig-free, weight: 2, optional: true}

reader: {steps: 2400, batch: 32, rate: 0.0003, frozen: 2, keep_norms: true, blend: 0.7}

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
  - {seed: 211, count: 200, size: [160, 160], pig_px: [95, 130], per_camera: 2}  # so close that pigs are alone
