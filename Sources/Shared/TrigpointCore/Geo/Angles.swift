/// The longitude normalised to -180...180. A value already in that range is returned unchanged.
func wrapped(longitude: Double) -> Double {
    abs(longitude) <= 180 ? longitude : longitude.remainder(dividingBy: 360)
}

extension Double {
    var radians: Double { self * .pi / 180 }
    var degrees: Double { self * 180 / .pi }
    /// The angle normalised to a bearing, from 0 up to 360 degrees.
    var asBearing: Double { (truncatingRemainder(dividingBy: 360) + 360).truncatingRemainder(dividingBy: 360) }
}
