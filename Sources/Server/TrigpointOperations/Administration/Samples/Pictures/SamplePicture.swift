import Drawing

/// A drawing that stands in for a photo. It is stamped "SAMPLE".
struct SamplePicture: Sendable {
    enum Subject: Sendable {
        case building(storeys: Int, isFinished: Bool)
        case field(Crop)
        /// A roadside with waste, or with nil once it has been cleaned.
        case verge(Waste?)
        case street
        case harbour
    }

    enum Crop: Sendable { case grass, maize, wheat, tulips }

    enum Waste: Sendable { case cans, bags, sofa, rubble }

    let subject: Subject
    /// The random seed. The same number draws the same place, in the same light.
    let place: Int

    /// Draws the picture. This blocks the thread.
    func png() throws -> [UInt8] {
        let painter = Painter(seed: place)
        switch subject {
        case .building(let storeys, let isFinished): painter.building(storeys: storeys, isFinished: isFinished)
        case .field(let crop): painter.field(of: crop)
        case .verge(let waste): painter.verge(with: waste)
        case .street: painter.street()
        case .harbour: painter.harbour()
        }
        painter.stamp("SAMPLE")
        return try painter.canvas.png()
    }
}
