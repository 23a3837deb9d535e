"""Times scikit-learn on the rows that the peers program wrote, and checks that its figures are precall's."""
import statistics
import time

import numpy as np
from sklearn import metrics

words = np.fromfile("peer_rows.bin")
rows = (len(words) - 4) // 2
scores, truth = words[:rows], words[rows:2 * rows].view(np.int64)
predicted = (scores >= 0.5).astype(np.int64)
jobs = {"roc_auc, double": lambda: metrics.roc_auc_score(truth, scores),
        "matrix, 2 labels, 8 bytes": lambda: metrics.confusion_matrix(truth, predicted)[0, 1]}

for (name, job), (our_figure, our_seconds) in zip(jobs.items(), words[-4:].reshape(2, 2)):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        figure = job()
        times.append(time.perf_counter() - start)
    assert abs(figure - our_figure) <= 1e-9 * figure, (name, figure, our_figure)
    seconds = statistics.median(times)
    print(f"| {name:46} | {our_seconds * 1e9 / rows:8.3f} | scikit-learn | {seconds * 1e9 / rows:8.3f} "
          f"| {seconds / our_seconds:6.2f}x | 2x |")
