import Imaging

extension ImagingError {
    package var blamesThePicture: Bool {
        switch self {
        case .notAPicture, .tooManyPixels, .undecodable, .crashed, .timedOut: true
        case .outOfSpace, .system: false
        }
    }
}

extension ImagingWorkers {
    /// A worker can also die for reasons of its own, so only a second crash is held against the picture.
    func retryingOneCrash<Value>(_ work: (ImagingWorkers) async throws -> Value) async throws -> Value {
        do {
            return try await work(self)
        } catch ImagingError.crashed {
            return try await work(self)
        }
    }
}
