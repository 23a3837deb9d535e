// Mean intersection over union from a segmentation network's logits, with pixels that nobody labelled left out.
#include <fmt/format.h>

#include <array>
#include <cstdint>

#include <precall/format.hpp>

int main() {
  using namespace precall;
  constexpr std::uint8_t unlabelled = 255;
  constexpr std::array names{"sky", "road", "car"};
  constexpr int pixels_per_image = 8;
  // clang-format off
  // A batch of shape (images, classes, height, width) = (2, 3, 2, 4), as the network writes it.
  constexpr std::array<float, 48> output{
       4,  3,  3,  1, -2, -3, -1, -2,   // sky
      -1,  0,  1,  2,  3,  4,  0,  1,   // road
      -3, -2, -2, -1,  0, -1,  2,  3,   // car

       5,  4,  3,  2, -1, -2, -3, -2,
      -2, -1,  0,  1,  3,  1,  0,  2,
      -2, -3, -1, -1,  0,  2,  4,  1};
  constexpr std::array<std::uint8_t, 16> truth{
      0, 0, 0, 0, 1, 1, unlabelled, 2,
      0, 0, 0, 1, 1, 2, 2, unlabelled};
  // clang-format on
  const auto batch = logits(channels_first(output, names.size(), pixels_per_image));

  // One matrix over all images: a mean of each image's own IoU would overweight classes that are small in it.
  ConfusionMatrix<std::uint8_t> pixels({0, 1, 2});
  pixels.accumulate(batch, truth, Ignore{unlabelled});

  fmt::print("{}\n", display(pixels, [&](std::uint8_t label) { return names[label]; }));
  for (const std::uint8_t label : pixels.labels())
    fmt::print("{:<5} IoU {:.1f}%\n", names[label], 100 * iou(pixels, label));
  fmt::print("mean IoU {:.1f}%\n", 100 * iou(pixels, Average::macro));
  fmt::print("cross-entropy {:.3f}\n", log_loss(batch, truth, Ignore{unlabelled}));
}
