// Accumulates a detector's results, image by image.
#pragma once

#include <initializer_list>

#include "precall/detail/counting/label_set.hpp"
#include "precall/detail/detection/verdicts.hpp"

namespace precall {

/// Matches each image's boxes as it is added, and keeps none of them. A call that fails leaves it as it was.
template <LabelType Label>
class DetectionCounts : public detail::Addable<DetectionCounts<Label>> {
 public:
  using label_type = detail::Owned<Label>;

  DetectionCounts() = default;

  explicit DetectionCounts(DetectionOptions options) : state_{detail::ResetOnMove(std::move(options))} {
    constexpr const char* function = "DetectionCounts";
    const auto& [levels, caps] = *state_.options;
    detail::checked_within(function, "the number of IoU levels", levels.size(), 1, detail::most_iou_levels);
    for (const double level : levels) {
      if (is_undefined(level) || level <= 0 || level > 1)
        detail::fail(function, "an IoU level is ", level, ", but must be above 0 and at most 1");
    }
    if (caps[0] == 0 || caps[0] > caps[1] || caps[1] > caps[2])
      detail::fail(function, "the caps must be above 0 and must not fall");
  }

  /// Counts a whole image, which must not have been given before. Either range may be empty.
  template <std::integral Id, InputRange Detections = std::initializer_list<Detection<Label>>,
            InputRange Objects = std::initializer_list<Object<Label>>>
    requires std::convertible_to<detail::ValueOf<Detections>, Detection<Label>> &&
             std::convertible_to<detail::ValueOf<Objects>, Object<Label>>
  void add(Id image_id, Detections&& detections, Objects&& objects) {
    using namespace detail;
    constexpr const char* function = "DetectionCounts::add";
    const auto image = exact_cast<std::int64_t>(function, "the image's id", image_id);
    Undo undo(state_.forgetter());
    state_.admit_image(function, image);
    Buffer<Candidate> found;
    detail::for_each_value(function, detections, [&](const Detection<Label>& x) {
      const Site site{function, found.size()};
      AnyScore{"the detection's score"}.validate(site, x.score);
      check_box(site, "the detection's", x.box);
      found.push_back({state_.admit_label(site, x.label), x.score, x.box});
    });
    Buffer<Target> targets;
    detail::for_each_value(function, objects, [&](const Object<Label>& x) {
      const Site site{function, targets.size()};
      check_box(site, "the object's", x.box);
      const double area = x.area.value_or(x.box.width * x.box.height);
      if (!is_weight(area)) fail(site, "the object's area is ", area, ", but must be finite and not negative");
      targets.push_back({state_.admit_label(site, x.label), x.box, x.crowd, x.crowd ? ~Lanes{0} : lanes_outside(area),
                         0, targets.size()});
    });
    match_image(options(), image, found, targets, state_.by_label);
    undo.dismiss();
  }

  /// The protocol.
  [[nodiscard]] const DetectionOptions& options() const { return *state_.options; }
  /// A sorted copy of the labels of all objects and detections.
  [[nodiscard]] std::vector<label_type> labels() const { return state_.labels.in_order(); }
  /// The number of images.
  [[nodiscard]] std::uint64_t total() const { return state_.images.size(); }

  /// The two must have the same options, and no image in common.
  DetectionCounts& operator+=(const DetectionCounts& other) {
    constexpr const char* function = "DetectionCounts::operator+=";
    if (options() != other.options()) detail::fail(function, "the IoU levels or the caps differ");
    const State& more = other.state_;
    detail::Undo undo(state_.forgetter());
    for (std::size_t i = 0; i < more.images.size(); ++i) state_.admit_image(function, more.images[i]);
    std::vector<detail::LabelId> ids(more.by_label.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
      ids[i] = state_.admit_label(function, more.labels[i]);
      for (const detail::Verdict& verdict : more.by_label[i].verdicts)
        state_.by_label[ids[i]].verdicts.push_back(verdict);
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
      for (std::size_t range = 0; range < detail::area_ranges; ++range)
        state_.by_label[ids[i]].objects[range] += more.by_label[i].objects[range];
    }
    undo.dismiss();
    return *this;
  }

  /// Whatever the order of the images.
  friend bool operator==(const DetectionCounts& a, const DetectionCounts& b) {
    bool same = a.options() == b.options() && a.labels() == b.labels() &&
                a.state_.images.in_order() == b.state_.images.in_order();
    for (std::size_t id = 0; same && id < a.state_.by_label.size(); ++id) {
      const detail::LabelVerdicts& ours = a.state_.by_label[id];
      const detail::LabelVerdicts& theirs = b.state_.of("", a.state_.labels[id]);
      same = ours.objects == theirs.objects && std::ranges::equal(detail::best_first(ours), detail::best_first(theirs));
    }
    return same;
  }

 private:
  friend struct detail::Access;

  struct State {
    detail::ResetOnMove<DetectionOptions> options{};
    detail::LabelSet<std::int64_t> images{};
    detail::LabelSet<label_type> labels{};
    std::vector<detail::LabelVerdicts> by_label{};

    template <class Value>
    [[nodiscard]] const detail::LabelVerdicts& of(const char* function, const Value& label) const {
      return by_label[labels.existing(function, "the label", label)];
    }

    void admit_image(const char* function, std::int64_t image) {
      if (images.find(image) != detail::no_label) detail::fail(function, "the image ", image, " is given twice");
      images.admit(function, "", image);
    }

    template <class Value>
    detail::LabelId admit_label(detail::Site site, const Value& label) {
      const detail::LabelId id = labels.admit(site, "the label", label);
      if (id == by_label.size()) detail::add_label(by_label);
      return id;
    }

    /// A function that forgets the images and labels added from now on. Objects are counted last, when nothing can
    /// fail.
    auto forgetter() {
      return [this, images_before = images.size(), labels_before = labels.size()] {
        labels.truncate(labels_before);
        while (by_label.size() > labels_before) by_label.pop_back();
        for (auto& [verdicts, objects] : by_label) {
          while (!verdicts.empty() && images.find(verdicts.back().image) >= images_before) verdicts.pop_back();
        }
        images.truncate(images_before);
      };
    }
  };

  State state_;
};

}  // namespace precall
