"""The files that can be portraits or map pictures. The menu needs them without loading the image code."""

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp")
