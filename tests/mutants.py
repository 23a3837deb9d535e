#!/usr/bin/env python3
"""Plants one fault at a time in a copy of the headers, and checks that a test notices.

It needs g++, and Debian's libfmt-dev and catch2. Arguments limit it to the faults whose line contains one of them.
"""
import concurrent.futures
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile

# The header, its text, what replaces that, and the test file that must then fail.
FAULTS = """
core/amount @ sum < a @ false @ core/counts
core/amount @ compare(weight, 0) >= 0 @ compare(weight, -1) >= 0 @ core/counts
detail/support/exact @ ? -1 : compare(a, static_cast<A>(b)) @ ? -1 : 0 @ core/counts
detail/support/characters @ !within(0x7F, 0x9F) @ true @ core/counts
detail/support/characters @ good && !overlong @ good @ core/counts
detail/input/reader @ block.size() < step @ block.size() <= step @ probabilities/probabilities
detail/input/reader @ if (rows == truth_rows) @ if (rows >= truth_rows) @ labels/confusion_matrix
detail/support/sum @ error += (sum - (rounded - term_kept)) + (term - term_kept); @ error += 0 * term_kept; @ core/counts
detail/support/cells @ - std::uint64_t{a * b < c * d} @ @ metrics/formulas
metrics/overlap @ (miss_weight * c.fn) + c.fp @ (miss_weight * c.fp) + c.fn @ metrics/formulas
metrics/average @ label.tp + label.fn @ label.tp + label.fp @ metrics/average
metrics/metric @ c.tp + c.fp + c.fn == 0 @ c.tp + c.fn == 0 @ metrics/average
detail/counting/cell_table @ c.tn < total / 4 @ c.tn < 0 @ labels/confusion_matrix
detail/counting/cell_table @ errors_[cell.predicted].fp += wrong @ errors_[cell.truth].fp += wrong @ labels/counting
detail/counting/change @ cells.add(listed_.data(), listed_.size()); @ @ labels/counting
detail/counting/pair_counter @ if (block.saw_stranger) continue; @ @ labels/counting
detail/counting/flat_layout @ i <= width() @ i < width() @ labels/counting
detail/counting/label_index @ fingerprint.is_proof() || @ true || @ labels/counting
detail/counting/label_set @ size() > kept @ size() > kept + 1 @ labels/confusion_matrix
detail/counting/label_index @ set_by_value(labels_.back(), no_label); @ @ labels/counting
detail/counting/flat_layout @ all_bits_ |= offset @ all_bits_ |= 0 @ labels/counting
detail/counting/whole_counter @ return others == 0; @ return true; @ labels/counting
detail/tables/multilabel_tally @ + (low - earlier.low) @ @ labels/multilabel
detail/tables/multilabel_tally @ static_cast<double>(sums_.clock.high) * 0x1p-50 @ 0 @ labels/multilabel
detail/tables/mentions @ || mentions_[place].id != id @ @ labels/multilabel
detail/ranking/cutoff @ order >= 0 : @ order > 0 : @ scores/sweep
detail/ranking/key @ (((bits & ~middle) ^ sign) - sign) @ ((bits & ~middle) ^ sign) @ scores/sweep
detail/ranking/radix_sort @ if (shift > 1) mend @ if (shift > 2) mend @ scores/ranking
detail/ranking/radix_sort @ low < items.size() ? low : partition(items, median) @ low < items.size() ? low : 1 @ scores/ranking
detail/ranking/bucket_plan @ static_cast<Key>(last - 1) @ static_cast<Key>(last - 2) @ scores/ranking
detail/input/row_store @ own_.append(std::exchange(borrowed_, nullptr), size); @ borrowed_ = nullptr; @ scores/ranking
detail/input/truth @ bits <= 1 && @ @ scores/ranking
detail/ranking/placement @ left > 2; @ left > 3; @ scores/histogram
detail/ranking/placement @ std::floating_point<Score> || at < end @ true @ scores/ranking
detail/ranking/area_of_rows @ Formula::positives_join && is_rare @ is_rare @ scores/ranking
detail/ranking/area_of_rows @ == ClassScales::of(total)) return @ == ClassScales::of(total) || true) return @ scores/weights
detail/ranking/counted_scores @ bits ^= masked(bits >= sign, sign - 1); @ {} @ probabilities/networks
detail/ranking/rivals @ (2 * positives) + step[1] @ 2 * positives @ uncertainty/paired_tests
detail/support/elementary @ masked(near_one, bits_of(less_one)) @ masked(near_one, bits_of(m - 1)) @ probabilities/networks
detail/tables/softmax @ static_cast<std::int32_t>(ties[row]) - 1 @ 0 @ probabilities/networks
detail/tables/multilabel_tally @ for (std::size_t i = changed_.size(); i-- > 0;) @ for (std::size_t i = 0; i < changed_.size(); ++i) @ labels/multilabel
detail/tables/mentions @ has_any(predicted) | has_any(truth) @ has_any(truth) @ labels/multilabel
detail/probabilities/calibration_bins @ (1 - 0x1p-50) @ (1 - 0x1p-25) @ probabilities/probabilities
detail/support/bisect @ && (guess == low || !passes(guess - 1)) @ @ scores/histogram
detail/ranking/walk @ std::size_t{count == 0} @ 1 @ scores/ranking
detail/ranking/running_counts @ rows < tally_limit @ rows <= tally_limit @ scores/histogram
scores/best @ value >= bound_ @ value > bound_ @ scores/best
scores/best @ counts[entries[i]].fp != counts[*winner].fp @ true @ scores/best
scores/curves @ point.precision <= frontier @ point.precision < frontier @ scores/curves
detail/binning/floating_bins @ - closed_above_; @ ; @ scores/histogram
detail/binning/histogram_state @ contents->saw_strictest |= other.contents->saw_strictest; @ @ scores/histogram
streams/collector @ *weight = before; @ @ scores/collector
streams/bounds @ perfect) - slack @ perfect) + slack @ scores/histogram
detection/detection_ap @ level * step > recall_at @ level * step >= recall_at @ scores/collector
detail/probabilities/calibration_bins @ probability <= nearest / parts @ probability < nearest / parts @ probabilities/probabilities
detail/probabilities/loss_sums @ table.classes() == 2 ? 0.5 : 1 @ 1 @ probabilities/probabilities
detail/tables/folds @ LabelId{earlier} @ LabelId{!earlier} @ probabilities/networks
detail/search/rank_formulas @ part_of(tie.relevant - 1, tie.size - 1) @ part_of(tie.relevant, tie.size) @ retrieval/search
detail/search/ties @ return !beats(bar, scores[row]); @ return beats(scores[row], bar); @ retrieval/search
detail/detection/matching @ & ~target->taken @ @ retrieval/detection
uncertainty/one_sided @ >= needed @ > needed @ uncertainty/one_sided
uncertainty/delong @ positives * (positives - 1) @ positives * positives @ uncertainty/paired_tests
detail/statistics/jackknife @ cubes / (6 * @ cubes / (-6 * @ uncertainty/bootstrap
uncertainty/bootstrap @ beyond * (sorted[below + 1] - sorted[below]) @ 0 @ uncertainty/bootstrap
scores/areas @ positives_join = false @ positives_join = true @ uncertainty/bootstrap
detail/statistics/random @ row < rows @ row <= rows @ uncertainty/bootstrap
detail/bytes/envelope @ tag != wanted @ tag[0] != wanted[0] @ exchange/bytes
detail/bytes/score_codecs @ accepts_all<AnyScore>(block.scores) @ true @ exchange/bytes
detail/input/columns @ size < wanted || @ @ core/ranges
detail/input/columns @ StoresElements<Range>, std::string_view @ std::forward_iterator<IteratorOf<Range>>, std::string_view @ core/ranges
detail/support/wide @ a.power_ - b.power_ @ a.power_ + b.power_ @ metrics/formulas
detail/support/mean @ other.rescale_to(scale_); @ @ scores/weights
detail/support/state @ value_ = std::exchange(other.value_, T{}); @ value_ = other.value_; @ output/lifetime
detail/counting/change @ c.tp + c.fn == 0 @ c.tp == 0 @ output/ignored
detail/ranking/steps @ safe_scale(total.negatives) @ safe_scale(total.positives) @ scores/weights
detail/input/truth @ if (label == first_) continue; @ continue; @ scores/sweep
uncertainty/area_intervals @ - loss_below @ + loss_below @ uncertainty/area_intervals
uncertainty/mcnemar @ ((1 - a - b) * gap) @ gap @ uncertainty/paired_tests
detail/threads/launch @ task == worker || !failed @ true @ exchange/parallel
detail/text/number_format @ std::floor(x.low @ std::round(x.low @ output/format
detail/text/text @ || c.code == '"' @ @ output/format
detail/input/slice @ first + row : @ row : @ grid/calls
detail/input/score_accumulator @ < block_rows) { @ < 9 * block_rows) { @ grid/accumulators
detail/tables/mentions @ size_ - ignored_ @ size_ @ labels/multilabel
detail/grouping/partition @ order[places[row]] = row @ order[row] = row @ groups/grouped
detail/grouping/group_state @ ids[i] < groups_before @ false @ groups/grouped
groups/comparisons @ tests.size() - i @ 1 @ groups/designs
groups/design_bootstrap @ unseen == 0 ? 0 : unseen * times(ranked.units) @ 0 @ groups/designs
detail/statistics/learn_then_test @ risk * shares / starts @ risk / starts @ uncertainty/one_sided
groups/per_group @ return x.total; @ return 1.0; @ groups/grouped
groups/comparisons @ ? successes : trials - successes @ ? successes : successes @ reference/groups
groups/comparisons @ student_p_value(t, groups - 1) @ student_p_value(t, groups) @ reference/groups
groups/design_areas @ (2 * unbiased(static_cast<double>(sums.size())) * x * y) @ 0 @ groups/designs
groups/design_proportions @ squares * effective / (effective - 1) @ squares @ reference/groups
groups/design_proportions @ rows.is_positive[row], rows.weights[row] @ rows.is_positive[row], 1.0 @ groups/designs
uncertainty/one_sided @ here.successes = outcome_at(i - 1).successes; @ {} @ uncertainty/one_sided
uncertainty/one_sided @ of_flagged ? i : last - i @ i @ uncertainty/one_sided
uncertainty/calibration_fit @ squares - (xs * xs / ones) @ squares @ reference/groups
uncertainty/calibration_fit @ of_logits ? sigmoid(score) : score @ score @ probabilities/probabilities
probabilities/decision_curve @ threshold / (1 - threshold) @ threshold @ probabilities/probabilities
probabilities/decision_curve @ {10'000, 1000, 100} @ {1000, 100} @ probabilities/probabilities
detail/input/reader @ kept[row] &= @ kept[row] = @ core/ranges
detail/input/reader @ keep.rule.validate(rows.site(bad), flags[bad]); @ {} @ core/ranges
detail/input/reader @ any |= unsigned{IsLabel<Truth> @ any = unsigned{IsLabel<Truth> @ core/ranges
detail/search/rank_formulas @ ideal_gain(gains, list.missed, k) @ ideal_gain(gains, {}, k) @ retrieval/search
detail/search/rank_formulas @ k == whole_list ? list.scores.size() : k @ std::min(list.scores.size(), k) @ retrieval/search
detail/detection/matching @ if (!target->crowd) target->taken @ target->taken @ reference/coco_cases
detail/detection/matching @ area < least || @ area <= least || @ reference/coco_cases
detection/detection_sweep @ ((x.ignored >> level) & 1U) == 0 @ true @ retrieval/detection
detail/ranking/walk @ varying_bits(items) <= 1 @ true @ scores/ranking
detail/ranking/bucket_plan @ keys_.span += past_edge; @ @ scores/ranking
detail/ranking/ranking @ visit(row + i, *places[i], chunk.words[i]); @ visit(row + i, *places[i], chunk.words[0]); @ scores/ranking
detail/binning/histogram_state @ count_into(all, waiting_rows()); @ @ scores/histogram
detail/tables/folds @ (std::min)(next, classes - row_lanes) @ next / classes @ probabilities/networks
detail/tables/class_rows @ view_.at(row + i, first) @ view_.at(row + i, 0) @ probabilities/networks
detail/tables/best_classes @ return ids[place]; @ return place; @ probabilities/networks
classes/class_areas @ ids[row] == other @ ids[row] >= other @ probabilities/probabilities
output/matrix_display @ row_total(entry.truth) @ row_total(entry.predicted) @ output/format
"""

root = pathlib.Path(__file__).resolve().parent.parent
COMPILE = ["g++", "-std=c++20", "-w", "-DPACKAGE_VERSION=PRECALL_VERSION", f"-I{root}/tests",
           f'-DFIXTURES="{root}/tests/exchange"', f'-DREFERENCE_DIR="{root}/tests/reference"']


def is_noticed(fault, work):
    header, old, new, test = [field.strip() for field in fault.split("@")]
    folder = pathlib.Path(tempfile.mkdtemp(dir=work))
    shutil.copytree(root / "include", folder / "include")
    path = folder / f"include/precall/{header}.hpp"
    text, found = re.subn(r"\s*".join(map(re.escape, old.split())), lambda _: new, path.read_text(), count=1)
    assert found, f"no longer in the header: {fault}"
    path.write_text(text)
    build = subprocess.run([*COMPILE, f"-I{folder}/include", root / f"tests/{test}_test.cpp", f"{work}/main.o", "-lfmt",
                            "-o", folder / "test"], capture_output=True, text=True)
    assert build.returncode == 0 or "static assertion failed" in build.stderr, build.stderr
    run = ["timeout", "300", folder / "test", "--abort"]
    noticed = build.returncode != 0 or subprocess.run(run, capture_output=True).returncode != 0
    print("noticed " if noticed else "SURVIVED", fault, flush=True)
    return noticed


faults = [line for line in FAULTS.strip().splitlines() if any(word in line for word in sys.argv[1:] or [""])]
with tempfile.TemporaryDirectory() as work, concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
    subprocess.run([*COMPILE, "-c", root / "tests/support/main.cpp", "-o", f"{work}/main.o"], check=True)
    results = list(pool.map(lambda fault: is_noticed(fault, work), faults))
print(f"{sum(results)} of {len(results)} faults noticed")
sys.exit(not all(results))
