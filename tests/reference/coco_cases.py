"""Writes seeded cases of boxes with the answers of pycocotools, as peer_cases.py does.

    env/bin/python coco_cases.py > coco_cases.txt      # the committed set
    env/bin/python coco_cases.py 3000 1 > more.txt     # so many cases, from another seed
    PRECALL_COCO_CASES=$PWD/more.txt build/tests/tests/test_reference

Boxes lie on a coarse grid, so that overlaps tie and fall exactly on levels, and areas on the ends of their ranges.
"""
import contextlib
import io
import sys

import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval


def line(name, values):
    print(name, *(repr(float(x)).removesuffix(".0") for x in np.ravel(values)))


def case(rng, crowded):
    images = [int(i) for i in rng.permutation(20)[:rng.integers(1, 6)]]
    step = rng.choice([8, 16])
    box = lambda: [int(x) for x in step * np.r_[rng.integers(0, 3, 2), rng.choice([1, 2, 4, 5, 6, 10, 12], 2)]]
    objects = [dict(id=i + 1, image_id=int(rng.choice(images)), category_id=int(rng.integers(2)), bbox=box(),
                    iscrowd=int(rng.random() < 0.15)) for i in range(rng.integers(1, 14))]
    for x in objects:
        x["area"] = x["bbox"][2] * x["bbox"][3] * rng.choice([1, 1, 0.5])
    detections = []
    for _ in range(330 if crowded else rng.integers(1, 25)):
        near = objects[0] if crowded else rng.choice(objects)
        moved = [int(x) for x in near["bbox"] + step * rng.choice([0, 0, 0, 1, -1], 4)]
        stray = rng.random() < 0.3
        detections.append(dict(image_id=int(rng.choice(images)) if stray else near["image_id"],
                               category_id=int(rng.integers(3)) if stray else near["category_id"],
                               bbox=box() if stray else moved, score=rng.integers(8) / 8))
    line("images", images)
    line("objects", [[x["image_id"], x["category_id"], *x["bbox"], x["iscrowd"], x["area"]] for x in objects])
    line("detections", [[x["image_id"], x["category_id"], *x["bbox"], x["score"]] for x in detections])
    with contextlib.redirect_stdout(io.StringIO()):
        real = COCO()
        real.dataset = dict(info={}, images=[dict(id=i) for i in images], annotations=objects,
                            categories=[dict(id=i) for i in range(3)])
        real.createIndex()
        judge = COCOeval(real, real.loadRes(detections), "bbox")
        judge.evaluate()
        judge.accumulate()
        judge.summarize()
    labels = sorted({x["category_id"] for x in objects + detections})
    for name, values in [("=summary", judge.stats), ("=ap", judge.eval["precision"][:, :, labels, 0, -1].mean((0, 1)))]:
        line(name, np.where(values == -1, np.nan, values))
    print("BOXES")


cases, seed = [int(argument) for argument in sys.argv[1:]] or [60, 0]
generator = np.random.default_rng(seed)
for number in range(cases):
    case(generator, number % 30 == 0)
