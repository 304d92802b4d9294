import CVips

/// Converts 8-bit pictures to sRGB by the cheapest method that gives the right colours.
struct ColourConverter {
    private enum Route {
        case unchanged, displayP3, general
    }

    /// Sample colours spread over the RGB cube, for testing what a profile does.
    private static let probe: [UInt8] = {
        let levels: [UInt8] = [0, 16, 64, 128, 192, 255]
        return levels.flatMap { red in levels.flatMap { green in levels.flatMap { blue in [red, green, blue] } } }
    }()

    /// The last profile and its route, cached because photos come in runs from one camera.
    private var lastProfile: (bytes: [UInt8], route: Route)?

    /// Converts the pixels to sRGB. A profile that is broken, or does not fit the pixels, is ignored.
    mutating func sRGB(_ raster: Raster) throws -> Raster {
        if let profile = raster.attachment(.profile) {
            switch raster.bands == 3 ? route(for: profile) : .general {
            case .unchanged: return raster
            case .displayP3: return try raster.changingSamples(DisplayP3.convertToSRGB)
            case .general: if let converted = try? Self.applyProfile(of: raster) { return converted }
            }
        }
        return try raster.setting(.profile, to: nil).converted(to: VIPS_INTERPRETATION_sRGB)
    }

    private mutating func route(for profile: [UInt8]) -> Route {
        if let lastProfile, lastProfile.bytes == profile { return lastProfile.route }
        let route = (try? Self.measure(profile)) ?? .unchanged
        lastProfile = (profile, route)
        return route
    }

    /// Classifies a profile by its effect on sample colours, because makers' profiles for the same space differ in
    /// bytes and name.
    private static func measure(_ profile: [UInt8]) throws -> Route {
        let lattice = try Raster(samples: probe, size: PixelSize(width: probe.count / 3, height: 1))
        let actual = try applyProfile(of: lattice.setting(.profile, to: profile)).samples()
        func matches(_ expected: [UInt8]) -> Bool {
            // Rounding in a profile moves a dark channel of a saturated colour by several steps, invisibly.
            zip(actual, expected).allSatisfy { abs(Int($0) - Int($1)) <= (max($0, $1) < 32 ? 8 : 2) }
        }
        if matches(probe) { return .unchanged }
        return matches(try lattice.changingSamples(DisplayP3.convertToSRGB).samples()) ? .displayP3 : .general
    }

    private static func applyProfile(of raster: Raster) throws -> Raster {
        try Raster { picture_apply_profile(raster.image, $0, "srgb") }
    }
}
