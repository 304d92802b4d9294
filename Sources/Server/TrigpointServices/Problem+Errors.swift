import Database
import HTTPBody
import Imaging
import S3
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// A problem for the client, with a cause that goes only to the log.
struct ProblemWithCause: Error, CustomStringConvertible {
    let problem: Problem
    let description: String
}

extension Problem {
    /// Converts an error to the problem that the client receives. It never reveals the cause of an internal failure.
    package init(for error: any Error) {
        self =
            switch error {
            case let problem as Problem: problem
            case let failure as ProblemWithCause: failure.problem
            case let refusal as RateLimit.Exceeded: .rateLimited(for: refusal.wait, because: refusal.reason)
            case RequestBody.Failure.incomplete: .malformed("The request stopped before its end.")
            case RequestBody.Failure.malformedForm:
                .malformed("The form is cut short or does not match its Content-Type.")
            case RequestBody.Failure.tooLarge(let limit): .bodyTooLarge("The request", limit: limit)
            case ReadStopped.noSlot: .overloaded
            case ReadStopped.timedOut(let deadline): .timedOut(after: deadline)
            case ReadStopped.abandoned: .clientLeft
            case let failure as SystemError where failure.isOutOfSpace: .storageFull
            case let failure as DatabaseError where failure.isOutOfSpace: .storageFull
            case ImagingError.outOfSpace: .storageFull
            case let failure as DatabaseError where failure.isUnavailable: .unavailable
            case is DamagedFile: .fileDamaged
            case is Bucket.Failure: .unavailable
            default: .internalError
            }
    }

}
