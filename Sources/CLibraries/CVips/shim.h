#include <gmodule.h>
#include <vips/vips.h>

// Wrappers of libvips's variadic operations, which Swift cannot call. Each of these returns zero on success.

#define READ_ONCE "access", VIPS_ACCESS_SEQUENTIAL, "fail_on", VIPS_FAIL_ON_NONE

static inline int picture_load_jpeg(VipsSource *source, VipsImage **out, int shrink) {
    return vips_jpegload_source(source, out, "shrink", shrink, READ_ONCE, NULL);
}

static inline int picture_load(const char *loader, VipsSource *source, VipsImage **out) {
    return vips_call(loader, source, out, READ_ONCE, NULL);
}

#undef READ_ONCE

static inline int picture_save(VipsImage *in, const char *suffix, void **bytes, size_t *count) {
    return vips_image_write_to_buffer(in, suffix, bytes, count, NULL);
}

static inline int picture_copy(VipsImage *in, VipsImage **out) {
    return vips_copy(in, out, NULL);
}

static inline int picture_resize(VipsImage *in, VipsImage **out, double across, double down, VipsKernel kernel) {
    return vips_resize(in, out, across, "vscale", down, "kernel", kernel, NULL);
}

static inline int picture_overlay(VipsImage *in, VipsImage *overlay, VipsImage **out) {
    return vips_composite2(in, overlay, out, VIPS_BLEND_MODE_OVER, NULL);
}

static inline int picture_overlay_at(VipsImage *in, VipsImage *overlay, VipsImage **out, int x, int y) {
    return vips_composite2(in, overlay, out, VIPS_BLEND_MODE_OVER, "x", x, "y", y, NULL);
}

static inline int picture_crop(VipsImage *in, VipsImage **out, int left, int top, int width, int height) {
    return vips_crop(in, out, left, top, width, height, NULL);
}

static inline int picture_turn_upright(VipsImage *in, VipsImage **out) {
    return vips_autorot(in, out, NULL);
}

static inline int picture_flatten(VipsImage *in, VipsImage **out, double background) {
    VipsArrayDouble *colour = vips_array_double_new(&background, 1);
    int status = vips_flatten(in, out, "background", colour, NULL);
    vips_area_unref(VIPS_AREA(colour));
    return status;
}

static inline int picture_convert(VipsImage *in, VipsImage **out, VipsInterpretation space) {
    return vips_colourspace(in, out, space, NULL);
}

static inline int picture_apply_profile(VipsImage *in, VipsImage **out, const char *target) {
    return vips_icc_transform(in, out, target, "embedded", TRUE, "depth", 8, NULL);
}
