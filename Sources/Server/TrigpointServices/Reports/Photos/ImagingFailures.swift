import Imaging

extension ImagingError {
    /// Whether the picture caused the error, rather than the server.
    package var isCausedByPicture: Bool {
        switch self {
        case .notAPicture, .tooManyPixels, .tooLarge, .undecodable, .crashed, .timedOut: true
        case .outOfSpace, .system: false
        }
    }
}

extension ImagingWorkers {
    /// Runs `work`, and retries once if the worker crashes. A crash can have other causes than the picture.
    func retryingOneCrash<Value>(_ work: (ImagingWorkers) async throws -> Value) async throws -> Value {
        do {
            return try await work(self)
        } catch ImagingError.crashed {
            return try await work(self)
        }
    }
}
