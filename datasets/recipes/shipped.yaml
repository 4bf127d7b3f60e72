# The fine-tuning that made the shipped models; see docs/training.md. Run again, it goes on from them.
# It suits a CPU. With a GPU, multiply the counts by 20 and the steps by 50, and use batches of 64.
version: 1
seed: 1

data:
  - render: {seed: 101, count: 4200, size: [288, 288], pig_px: [50, 170], per_camera: 2, faults: false}
    weight: 62
  - render: {seed: 102, count: 1200, size: [320, 320], pig_px: [26, 64], per_camera: 2}
    weight: 24
  - render: {kind: empty, seed: 103, count: 300, size: [288, 288], pig_px: [24, 90], faults: false}
    weight: 4
  # 421 frames of one pig on paper: tuomoko/sikatrain, filmed and labelled by Tuomo Kohtamäki (MIT).
  - {folder: ../../../shared/real/single-train, weight: 3, optional: true}
  # 50 colour sample photos from scikit-image 0.26 and OpenCV 4.6. Any photos without pigs will do.
  - {pig_free: ../../runs/pig-free, weight: 7, optional: true}

detector: {steps: 800, batch: 8, side: 256, rate: 0.0007, frozen: 2}
reader: {steps: 750, batch: 16, rate: 0.00015, frozen: 2, keep_norms: true}

calibration:
  - {seed: 201, count: 900, size: [288, 288], pig_px: [28, 150], per_camera: 3}
  - {kind: near, seed: 202, count: 300, size: [288, 288], pig_px: [40, 90], per_camera: 3}
  - {kind: contact, seed: 203, count: 300, size: [288, 288], pig_px: [40, 90], per_camera: 3}
  - {kind: throws, seed: 204, count: 300, size: [384, 288], pig_px: [40, 72], per_camera: 3}
