import CVips

extension Raster {
    /// The image with eight bits per sample and no alpha. Transparent parts become white.
    func flattened() throws -> Raster {
        let narrow =
            switch vips_image_guess_interpretation(image) {
            case VIPS_INTERPRETATION_RGB16: try converted(to: VIPS_INTERPRETATION_sRGB)
            case VIPS_INTERPRETATION_GREY16: try converted(to: VIPS_INTERPRETATION_B_W)
            default: self
            }
        return vips_image_hasalpha(narrow.image) == 0 ? narrow : try Raster { picture_flatten(narrow.image, $0, 255) }
    }

    package func converted(to space: VipsInterpretation) throws -> Raster {
        try Raster { picture_convert(image, $0, space) }
    }

    /// Scales the image down to this long side. It never enlarges.
    func reduced(toLongSide longSide: Int, kernel: VipsKernel) throws -> Raster {
        guard size.longSide > longSide else { return self }
        let target = size.scaled(toLongSide: longSide)
        let across = Double(target.width) / Double(size.width)
        let down = Double(target.height) / Double(size.height)
        return try Raster { picture_resize(image, $0, across, down, kernel) }
    }

    /// Blurs by scaling down to `longSide` and up again. Unlike a blur filter, this cannot be undone.
    func blurred(keepingLongSide longSide: Int) throws -> Raster {
        let coarse = try reduced(toLongSide: longSide, kernel: VIPS_KERNEL_LINEAR).inMemory()
        let across = Double(size.width) / Double(coarse.size.width)
        let down = Double(size.height) / Double(coarse.size.height)
        return try Raster { picture_resize(coarse.image, $0, across, down, VIPS_KERNEL_CUBIC) }
    }

    /// Undoes an EXIF orientation. Turning reads out of order, so the pixels are first brought into memory.
    func upright(from orientation: Int) throws -> Raster {
        guard orientation != 1 else { return self }
        let pixels = try inMemory()
        let tagged = try Raster { picture_copy(pixels.image, $0) }
        vips_image_set_int(tagged.image, VIPS_META_ORIENTATION, Int32(orientation))
        return try Raster { picture_turn_upright(tagged.image, $0) }
    }

    /// - Parameter quarters: Clockwise.
    func turned(by quarters: Int) throws -> Raster { try upright(from: [1, 6, 3, 8][quarters & 3]) }

    /// Computes the pixels now, unless they already are.
    func inMemory() throws -> Raster {
        try Raster(owning: vips_image_copy_memory(image))
    }

    /// Computes the pixels and lets `change` alter their bytes in place.
    func changingSamples(_ change: (UnsafeMutableBufferPointer<UInt8>) -> Void) throws -> Raster {
        let pixels = try inMemory()
        let count = size.area * bands * Int(vips_format_sizeof(image.pointee.BandFmt))
        change(UnsafeMutableBufferPointer(start: pixels.image.pointee.data, count: count))
        return pixels
    }

    package func samples() throws -> [UInt8] {
        var samples: [UInt8] = []
        _ = try changingSamples { samples = Array($0) }
        return samples
    }

    /// - Parameter suffix: A file extension with libvips's options for it, such as `.jpg[Q=80]`.
    package func encoded(as suffix: String) throws -> [UInt8] {
        var (start, count): (UnsafeMutableRawPointer?, Int) = (nil, 0)
        guard picture_save(image, suffix, &start, &count) == 0 else { throw ImagingError.undecodable(Vips.takeError()) }
        defer { g_free(start) }
        return Array(UnsafeRawBufferPointer(start: start, count: count))
    }
}
