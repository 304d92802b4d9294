import CMath

extension Coordinate {
    /// The centre of the cell that holds this point, on a fixed grid whose cells are about `size` metres each way.
    ///
    /// Every point of a cell gives the very same result, so no number of results tells more than the cell.
    public func rounded(toMetres size: Int) -> Coordinate {
        func centre(of value: Double, span: Double, step: Double) -> Double {
            let count = max(1, (span / step).rounded(.down))
            let index = min(((value / span + 0.5) * count).rounded(.down), count - 1)
            return (((index + 0.5) / count - 0.5) * span * 1e6).rounded() / 1e6
        }
        let step = Double(max(size, 1)) / Earth.metresPerDegreeOfLatitude
        let row = centre(of: latitude, span: 180, step: step)
        return Coordinate(
            uncheckedLatitude: row, longitude: centre(of: longitude, span: 360, step: step / cos(row.radians)))
    }
}
