"""Random GPU kernels with their meaning, and ways to compile and to run them."""
