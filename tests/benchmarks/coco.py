"""Times pycocotools on the boxes that `run retrieval detection FILE` saved: python coco.py FILE"""
import sys
import time

import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

boxes = [dict(id=i + 1, image_id=int(x[0]), category_id=int(x[1]), bbox=x[2:6], score=x[6], area=x[4] * x[5], iscrowd=0)
         for i, x in enumerate(np.loadtxt(sys.argv[1]).tolist())]
real = COCO()
real.dataset = dict(info={}, images=[dict(id=i) for i in range(5000)], categories=[dict(id=i) for i in range(80)],
                    annotations=[x for x in boxes if x["score"] < 0])
real.createIndex()
detections = [x for x in boxes if x["score"] >= 0]
judge = COCOeval(real, real.loadRes(detections), "bbox")
start = time.perf_counter()
judge.evaluate()
judge.accumulate()
print(f"{1e9 * (time.perf_counter() - start) / len(detections):.0f} ns for each detection")
