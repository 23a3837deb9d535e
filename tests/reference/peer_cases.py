"""Writes seeded cases with the answers of scikit-learn and pycocotools.

    micromamba create -y -p env -c conda-forge scikit-learn pycocotools
    env/bin/python peer_cases.py > peer_cases.txt                  # the committed set
    env/bin/python peer_cases.py 100000 1 > more.txt               # so many cases, from another seed
    PRECALL_PEER_CASES=$PWD/more.txt build/tests/tests/test_reference

A line is a name and numbers. A case is its inputs, then the answers, which start with "=", then a line naming its kind.
Where precall differs on purpose (docs/scikit-learn.md), the call or the comment here says how.
"""
import contextlib
import io
import sys
import warnings

import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from sklearn import metrics as m
from sklearn.calibration import calibration_curve

warnings.simplefilter("ignore")
AVERAGES = ["macro", "micro", "weighted"]
FORMULAS = {"precision": m.precision_score, "recall": m.recall_score, "f1": m.f1_score, "jaccard": m.jaccard_score,
            "f2": lambda *args, **options: m.fbeta_score(*args, beta=2, **options)}


def line(name, *values):
    numbers = np.concatenate([np.ravel(value) for value in values]).astype(float)
    print(name, *(repr(float(x)).removesuffix(".0") for x in numbers))


def draw_weights(rng, rows):
    if rng.random() < 0.5:
        return None
    weights = rng.integers(1, 100, rows) / 10
    line("weights", weights)
    return weights


def labels(rng, rows):
    classes = rng.integers(1, 6)
    truth = rng.integers(0, classes, rows) * 3 - 2
    predicted = np.where(rng.random(rows) < 0.5, truth, rng.integers(0, classes + rng.integers(2), rows) * 3 - 2)
    line("predicted", predicted), line("truth", truth)
    w = {"sample_weight": draw_weights(rng, rows)}
    line("=cells", m.confusion_matrix(truth, predicted, **w))
    line("=accuracy", m.accuracy_score(truth, predicted, **w), m.balanced_accuracy_score(truth, predicted, **w))
    line("=kappa", [m.cohen_kappa_score(truth, predicted, weights=k, **w) for k in [None, "linear", "quadratic"]])
    constant = len(set(truth)) == 1 or len(set(predicted)) == 1  # scikit-learn says 0 for 0/0
    line("=mcc", np.nan if constant else m.matthews_corrcoef(truth, predicted, **w))
    for name, formula in FORMULAS.items():
        each = formula(truth, predicted, average=None, zero_division=0 if name == "jaccard" else np.nan, **w)
        line("=" + name, each, [formula(truth, predicted, average=a, zero_division=0, **w) for a in AVERAGES])


def scores(rng, rows):
    truth = rng.random(rows) < rng.choice([0, 0.2, 0.5, 0.5, 0.8, 1])
    p = np.round(1 / (1 + np.exp(-rng.normal(truth - 0.5, 1.5))), rng.choice([1, 2, 6]))
    line("scores", p), line("truth", truth)
    w = {"sample_weight": draw_weights(rng, rows)}
    line("=losses", m.log_loss(truth, p, labels=[False, True], **w), m.brier_score_loss(truth, p, pos_label=True, **w))
    if w["sample_weight"] is None:
        for strategy in ["uniform", "quantile"]:
            line("=" + strategy, np.transpose(calibration_curve(truth, p, n_bins=5, strategy=strategy)))
    fpr, tpr, thresholds = m.roc_curve(truth, p, drop_intermediate=False, **w)
    line("=roc", np.transpose([thresholds, fpr, tpr]))
    line("=auc", m.roc_auc_score(truth, p, **w), m.roc_auc_score(truth, p, max_fpr=0.3, **w))
    if truth.any():  # otherwise scikit-learn says 0, and sets recall to 1
        precision, recall, thresholds = m.precision_recall_curve(truth, p, **w)
        line("=pr", np.transpose([thresholds, precision[:-1], recall[:-1]])[::-1])  # less its invented end point
        line("=ap", m.average_precision_score(truth, p, **w))
    if m.confusion_matrix(truth, p >= 0.5, labels=[False, True]).all():  # it says NaN for x/0
        line("=ratios", m.class_likelihood_ratios(truth, p >= 0.5, **w))


def table(rng, rows):
    classes = rng.integers(3, 6)
    truth = np.concatenate([np.arange(classes), rng.integers(0, classes, rows // 2)])  # it needs every class present
    p = np.array([rng.multinomial(20, (1 + 2 * np.eye(classes)[t]) / (classes + 2)) for t in truth]) / 20
    line("scores", p), line("truth", truth)
    w = {"sample_weight": draw_weights(rng, len(truth))}
    line("=losses", m.log_loss(truth, p, **w), m.brier_score_loss(truth, p, **w))
    mirrored = classes - 1 - truth, p[:, ::-1]  # its top-k prefers the last of equal columns, and precall the first
    line("=top", m.accuracy_score(truth, p.argmax(1), **w), [m.top_k_accuracy_score(*mirrored, k=k, **w) for k in [1, 2]])
    line("=ovr", [m.roc_auc_score(truth, p, multi_class="ovr", average=a, **w) for a in AVERAGES])
    line("=ap", [m.average_precision_score(truth, p, average=a, **w) for a in AVERAGES])
    if w["sample_weight"] is None:  # it takes no weights here
        line("=ovo", [m.roc_auc_score(truth, p, multi_class="ovo", average=a) for a in ["macro", "weighted"]])


def multilabel(rng, rows):
    truth = rng.random((rows, 4)) < rng.choice([0, 0.3, 0.7], 4)
    truth[0, 0] = True  # with no true label at all, an average by support is 0/0
    predicted = truth ^ (rng.random(truth.shape) < rng.choice([0, 0.3], 4))
    predicted[0, 1] = True  # and with none predicted, so is micro precision
    line("predicted", predicted), line("truth", truth)
    w = {"sample_weight": draw_weights(rng, rows)}
    line("=cells", m.multilabel_confusion_matrix(truth, predicted, **w))
    line("=whole", m.accuracy_score(truth, predicted, **w), m.hamming_loss(truth, predicted, **w))
    for name, formula in FORMULAS.items():
        line("=" + name, [formula(truth, predicted, average=a, zero_division=0, **w) for a in AVERAGES + ["samples"]])


def detection(rng, rows):
    # With 20, 50 or 100 objects, recall falls exactly on COCO's levels. Scores are distinct: it breaks ties by order.
    objects = rng.choice([7, 20, 50, 100])
    matched = rng.permutation(np.arange(rows * 2) < min(objects, rng.integers(0, rows * 2 + 1)))
    confidence = rng.permutation(len(matched)) / 100
    line("scores", confidence), line("truth", matched), line("objects", objects)
    box = lambda i, **more: dict(image_id=1, category_id=1, bbox=[20 * int(i), 0, 10, 10], **more)
    with contextlib.redirect_stdout(io.StringIO()):
        real = COCO()
        real.dataset = dict(info={}, images=[dict(id=1)], categories=[dict(id=1)],
                            annotations=[box(i, id=i + 1, area=100, iscrowd=0) for i in range(objects)])
        real.createIndex()
        places = np.where(matched, np.cumsum(matched) - 1, objects + 1)
        judge = COCOeval(real, real.loadRes([box(i, score=s) for i, s in zip(places, confidence)]), "bbox")
        judge.params.iouThrs, judge.params.areaRng = np.array([0.5]), judge.params.areaRng[:1]
        judge.evaluate()
        judge.accumulate()
        at_coco_levels = judge.eval["precision"][0, :, 0, 0, -1]
        judge.params.recThrs = np.arange(0, 1.1, 0.1)
        judge.accumulate()
    line("=ap", at_coco_levels.mean(), judge.eval["precision"][0, :, 0, 0, -1].mean())


cases, seed = [int(argument) for argument in sys.argv[1:]] or [150, 0]
generator = np.random.default_rng(seed)
for case in range(cases):
    kind = [labels, scores, table, multilabel, detection][case % 5]
    kind(generator, generator.integers(1, 40 if kind is detection else 24))
    print(kind.__name__.upper())
