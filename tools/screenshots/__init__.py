"""Takes the pictures in docs/images from the sample projects."""
