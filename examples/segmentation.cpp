// Mean intersection over union of segmentation masks, with pixels that nobody labelled left out.
#include <fmt/format.h>

#include <array>
#include <cstdint>

#include <precall/format.hpp>

int main() {
  using namespace precall;
  using Mask = std::array<std::uint8_t, 8>;
  constexpr std::uint8_t unlabelled = 255;
  constexpr std::array names{"sky", "road", "car"};
  constexpr std::array<Mask, 2> predicted{{{0, 0, 0, 1, 1, 1, 2, 2}, {0, 0, 0, 0, 1, 2, 2, 1}}};
  constexpr std::array<Mask, 2> truth{{{0, 0, 0, 0, 1, 1, unlabelled, 2}, {0, 0, 0, 1, 1, 2, 2, unlabelled}}};

  // One matrix over all images: a mean of each image's own IoU would overweight classes that are small in it.
  ConfusionMatrix<std::uint8_t> pixels({0, 1, 2});
  for (std::size_t image = 0; image < truth.size(); ++image)
    pixels.accumulate(predicted[image], truth[image], Ignore{unlabelled});

  fmt::print("{}\n", display(pixels, [&](std::uint8_t label) { return names[label]; }));
  for (const std::uint8_t label : pixels.labels())
    fmt::print("{:<5} IoU {:.1f}%\n", names[label], 100 * iou(pixels, label));
  fmt::print("mean IoU {:.1f}%\n", 100 * iou(pixels, Average::macro));
}
