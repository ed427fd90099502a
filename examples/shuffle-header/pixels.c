// Takes packed pixels apart, and turns a tile of a wider picture on its side.

#include "pixels_neon.h"
#include "pixels_sse2.h"
#include <stdio.h>

int main(void) {
  enum { Width = 32 };
  char packed[3 * Width], red[Width], green[Width], blue[Width];
  for (int i = 0; i != 3 * Width; ++i)
    packed[i] = (i < 3 * Width / 2 ? "rgb" : "RGB")[i % 3];
  for (int x = 0; x != Width; x += 16)
    split_rgb(packed + 3 * x, red + x, green + x, blue + x);
  printf("%.*s\n", Width, green);

  char picture[8][Width] = {"v", "e", "r", "t", "i", "c", "a", "l"}, tile[8][8];
  transpose_tile(picture, sizeof picture[0], tile, sizeof tile[0]);
  printf("%.8s\n", tile[0]);
}
