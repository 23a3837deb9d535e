"""Writes seeded cases of logits with the answers of PyTorch, torchmetrics and scikit-learn, as peer_cases.py does.

    micromamba create -y -p env -c conda-forge scikit-learn pytorch-cpu torchmetrics
    env/bin/python network_cases.py > network_cases.txt

torchmetrics answers in single precision; the names of its lines start with "=~".
"""
import numpy as np
import torch
from sklearn import metrics as m
from torch.nn import functional as nn
from torchmetrics.functional import classification as tm

AVERAGES = ["macro", "micro", "weighted"]


def line(name, *values):
    numbers = np.concatenate([np.ravel(np.asarray(value, dtype=float)) for value in values])
    print(name, *(repr(float(x)).removesuffix(".0") for x in numbers))


def binary(rng):
    truth = torch.tensor(rng.integers(0, 2, 12)).double()
    z = torch.tensor(rng.normal(0, rng.choice([1, 30, 800]), 12).round(3))
    w = torch.tensor(rng.integers(1, 100, 12) / 10)
    line("scores", z), line("truth", truth), line("weights", w)
    line("=losses", nn.binary_cross_entropy_with_logits(z, truth, w / w.mean()),
         m.brier_score_loss(truth, z.sigmoid(), sample_weight=w, pos_label=1))


def planes(rng):
    classes, positions = int(rng.choice([3, 5, 26])), int(rng.choice([1, 7]))
    images = classes // positions + 3
    truth = np.concatenate([np.arange(classes), rng.choice([0, 1, 2, 255], images * positions - classes)])
    truth = torch.tensor(rng.permutation(truth).reshape(images, positions))
    z = torch.tensor(rng.normal(0, 2, (images, classes, positions)).round(4))
    line("scores", z), line("truth", truth), line("shape", classes, positions)
    void = {"ignore_index": 255}
    kept = truth.ravel() != 255
    y, p = truth.ravel()[kept], z.softmax(1).permute(0, 2, 1).reshape(-1, classes)[kept]
    line("=losses", nn.cross_entropy(z, truth, **void), nn.cross_entropy(400 * z, truth, **void),
         m.brier_score_loss(y, p))
    line("=top", [m.top_k_accuracy_score(y, p, k=k) for k in [1, 2]])
    line("=ovr", [m.roc_auc_score(y, p, multi_class="ovr", average=a) for a in AVERAGES])
    line("=ap", [m.average_precision_score(y, p, average=a) for a in AVERAGES])
    line("=~torchmetrics", tm.multiclass_jaccard_index(z, truth, classes, **void),
         tm.multiclass_accuracy(z, truth, classes, "micro", top_k=2, **void),
         tm.multiclass_calibration_error(z, truth, classes, n_bins=15, **void),
         tm.multiclass_auroc(z, truth, classes, **void), tm.multiclass_average_precision(z, truth, classes, **void))


def tags(rng):
    truth = torch.tensor(np.vstack([np.zeros(3), np.ones(3), rng.choice([-1, 0, 0, 1], (12, 3))])).long()
    z = torch.tensor(rng.normal(truth - 0.5, 1.5).round(1) + 0.05)
    line("scores", z), line("truth", truth)
    line("=ovr", [m.roc_auc_score(truth == 1, z, average=a) for a in AVERAGES])
    line("=ap", [m.average_precision_score(truth == 1, z, average=a) for a in AVERAGES])
    for name, area in [("ovr", tm.multilabel_auroc), ("ap", tm.multilabel_average_precision)]:
        line("=~" + name, [area(z, truth, 3, a, ignore_index=-1) for a in AVERAGES])
    line("=~f1", [tm.multilabel_f1_score(z, truth, 3, 0.6, a, ignore_index=-1) for a in AVERAGES])


generator = np.random.default_rng(0)
for kind in [binary, planes, tags] * 12:
    kind(generator)
    print(kind.__name__.upper())
