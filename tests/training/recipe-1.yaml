# The last fine-tuning of the shipped models; see docs/training.md. Run again, it goes on from them.
# It suits a CPU. With a GPU, multiply the counts by 10 and the steps by 20, and use batches of 64.
version: 1
seed: 2

data:
  - render: {seed: 101, count: 4200, size: [288, 288], pig_px: [50, 170], per_camera: 2, faults: false}
    weight: 7
  - render: {seed: 102, count: 1200, size: [320, 320], pig_px: [26, 64], per_camera: 2}
    weight: 3
  - render: {seed: 112, count: 7000, size: [224, 224], pig_px: [40, 100], per_camera: 2, faults: false}
    weight: 11
  - render: {seed: 114, count: 3800, size: [224, 224], pig_px: [40, 100], per_camera: 2, faults: false}
    weight: 25
  - render: {seed: 115, count: 2600, size: [288, 288], pig_px: [50, 170], per_camera: 2, faults: false}
    weight: 17
  - render: {kind: throws, seed: 111, count: 7000, size: [256, 256], pig_px: [44, 72], per_camera: 2}
    weight: 22
  - render: {kind: contact, seed: 113, count: 2000, size: [192, 192], pig_px: [44, 72], per_camera: 3, faults: false}
    weight: 3
  - render: {kind: empty, seed: 103, count: 1200, size: [288, 288], pig_px: [24, 90], faults: false}
    weight: 3
  # 421 frames of one pig on paper: tuomoko/sikatrain, filmed and labelled by Tuomo Kohtamäki (MIT).
  - {folder: ../../../shared/real/single-train, weight: 5, optional: true}
  # 50 colour sample photos from scikit-image 0.26 and OpenCV 4.6. Any photos without pigs will do.
  - {pig_free: ../../runs/pig-free, weight: 4, optional: true}

detector: {steps: 4000, batch: 8, side: 256, rate: 0.00025, frozen: 2, keep_norms: true, hard: 0.5, blend: 0.5}
reader: {steps: 5200, batch: 16, rate: 0.0002, frozen: 2, keep_norms: true, hard: 0.5, blend: 0.6}

calibration:
  - {seed: 201, count: 900, size: [288, 288], pig_px: [28, 150], per_camera: 3}
  - {kind: near, seed: 202, count: 300, size: [288, 288], pig_px: [40, 90], per_camera: 3}
  - {kind: contact, seed: 203, count: 300, size: [288, 288], pig_px: [40, 90], per_camera: 3}
  - {kind: throws, seed: 204, count: 300, size: [384, 288], pig_px: [40, 72], per_camera: 3}
