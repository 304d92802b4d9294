import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

/// An organisation's colour, with the shades of it that keep text readable.
struct BrandColour {
    /// WCAG asks for 4.5. The margin allows for rounding to eight bits.
    private static let contrast = 4.6

    /// Red, green and blue, from 0 to 1.
    private let channels: [Double]

    init?(_ text: String?) {
        guard let number = text.flatMap({ UInt32($0.dropFirst(), radix: 16) }) else { return nil }
        self.init(number)
    }

    private init(_ number: UInt32) { channels = [16, 8, 0].map { Double(number >> $0 & 0xFF) / 255 } }

    private init(channels: [Double]) { self.channels = channels }

    /// Replaces the accent's tokens. The backgrounds are those of `tokens.css` with which the accent has least contrast.
    var stylesheet: String {
        let (white, black) = (Self(0xFFFFFF), Self(0x000000))
        let light = readable(on: Self(0xEBE8DF), movingTowards: black)
        let dark = readable(on: Self(0x252E2B), movingTowards: white)
        return """
            :root { --brand: \(hex); --signal: \(light.hex); --signal-strong: \(light.mixed(with: black, 0.2).hex);
            --signal-wash: \(light.mixed(with: white, 0.92).hex); --on-signal: #fff; --marker: \(light.hex); }
            @media (prefers-color-scheme: dark) { :root { --signal: \(dark.hex);
            --signal-strong: \(dark.mixed(with: white, 0.25).hex); --signal-wash: \(dark.mixed(with: Self(0x111715), 0.9).hex);
            --on-signal: #000; } }
            """
    }

    private func readable(on background: Self, movingTowards end: Self) -> Self {
        (0...50).lazy.map { mixed(with: end, Double($0) / 50) }.first { shade in
            let (one, other) = (shade.luminance + 0.05, background.luminance + 0.05)
            return max(one, other) / min(one, other) >= Self.contrast
        } ?? end
    }

    private func mixed(with other: Self, _ share: Double) -> Self {
        Self(channels: zip(channels, other.channels).map { $0 + ($1 - $0) * share })
    }

    private var luminance: Double {
        zip(channels, [0.2126, 0.7152, 0.0722]).reduce(0) { sum, part in
            sum + part.1 * (part.0 <= 0.04045 ? part.0 / 12.92 : pow((part.0 + 0.055) / 1.055, 2.4))
        }
    }

    private var hex: String { "#" + channels.map { String(format: "%02x", Int(($0 * 255).rounded())) }.joined() }
}
