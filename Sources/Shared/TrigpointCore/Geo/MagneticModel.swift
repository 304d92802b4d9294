import CMath

/// The World Magnetic Model, which says how far a compass points from true north.
public enum MagneticModel {
    private static let referenceRadius = 6_371_200.0
    /// The model is made for five years. Its trend is followed this far, where it is still good to about a degree.
    private static let years = 2010.0...2035.0

    /// Turns a direction from magnetic north into one from true north, in `0..<360`.
    public static func trueHeading(magnetic heading: Double, at position: Coordinate, on time: Timestamp?) -> Double {
        (heading + declination(at: position, on: time)).asBearing
    }

    /// Returns how many degrees magnetic north lies east of true north, at sea level. With no time, it is for 2025.
    public static func declination(at position: Coordinate, on time: Timestamp?) -> Double {
        let year = time.map { 1970 + Double($0.milliseconds) / (365.2425 * 86_400_000) } ?? epoch
        let elapsed = min(max(year, years.lowerBound), years.upperBound) - epoch

        // The model is on a sphere around the Earth's centre. At a pole itself, east has no direction.
        let geodetic = min(max(position.latitude, -89.999), 89.999)
        let vertical = Earth.primeVerticalRadius(at: geodetic)
        let fromAxis = vertical * cos(geodetic.radians)
        let aboveEquator = vertical * (1 - Earth.eccentricitySquared) * sin(geodetic.radians)
        let radius = (fromAxis * fromAxis + aboveEquator * aboveEquator).squareRoot()
        let (sine, cosine) = (aboveEquator / radius, fromAxis / radius)

        var (north, east, down) = (0.0, 0.0, 0.0)
        // Schmidt's Legendre function for the degree that equals the order, and its derivative by latitude.
        var diagonal = (value: 1.0, slope: 0.0)
        var diagonalScale = referenceRadius / radius * referenceRadius / radius
        for order in 0...degree {
            let m = Double(order)
            if order > 0 {
                let factor = order == 1 ? 1 : (1 - 1 / (2 * m)).squareRoot()
                diagonal = (
                    factor * cosine * diagonal.value, factor * (cosine * diagonal.slope - sine * diagonal.value)
                )
                diagonalScale *= referenceRadius / radius
            }
            let (sinLongitude, cosLongitude) = (
                sin(m * position.longitude.radians), cos(m * position.longitude.radians)
            )
            var (legendre, previous, scale) = (diagonal, (value: 0.0, slope: 0.0), diagonalScale)
            for index in order...degree {
                let n = Double(index)
                if index > order {
                    let (ahead, behind) = (2 * n - 1, ((n - 1) * (n - 1) - m * m).squareRoot())
                    let divisor = (n * n - m * m).squareRoot()
                    let value = (ahead * sine * legendre.value - behind * previous.value) / divisor
                    let slope =
                        (ahead * (sine * legendre.slope + cosine * legendre.value) - behind * previous.slope) / divisor
                    (previous, legendre) = (legendre, (value, slope))
                    scale *= referenceRadius / radius
                }
                guard index > 0 else { continue }
                let start = 4 * (index * (index + 1) / 2 - 1 + order)
                let g = Double(coefficients[start]) + elapsed * Double(coefficients[start + 2])
                let h = Double(coefficients[start + 1]) + elapsed * Double(coefficients[start + 3])
                let inPhase = g * cosLongitude + h * sinLongitude
                north -= scale * inPhase * legendre.slope
                east += scale * m * (g * sinLongitude - h * cosLongitude) * legendre.value / cosine
                down -= scale * (n + 1) * inPhase * legendre.value
            }
        }
        let tilt = atan2(sine, cosine) - geodetic.radians
        return atan2(east, north * cos(tilt) - down * sin(tilt)).degrees
    }
}
