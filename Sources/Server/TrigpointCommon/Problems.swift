import TrigpointAPI

/// The errors that several features share. An error that only one feature throws is in that feature's folder.
extension Problem {
    // MARK: Requests

    package static func malformed(_ detail: String) -> Problem {
        .init(400, .malformedRequest, "Malformed request", detail)
    }

    /// Returns a validation error. The message is the field's name followed by `complaint`, such as "is required".
    package static func invalid(_ field: String, _ complaint: String) -> Problem {
        .init(422, .invalidField, "Invalid field", "\(field) \(complaint).", field: field)
    }

    package static func invalid(_ field: String, _ complaint: ValidationError) -> Problem {
        invalid(field, complaint.description)
    }

    package static func notFound(_ detail: String) -> Problem { .init(404, .notFound, "Not found", detail) }

    package static func methodNotAllowed(_ allowed: [String]) -> Problem {
        .init(405, .methodNotAllowed, "Method not allowed", "Use \(allowed.joined(separator: " or ")) here.")
    }

    package static func unsupportedMediaType(expected: String) -> Problem {
        .init(415, .unsupportedMediaType, "Unsupported media type", "Send the body as \(expected).")
    }

    package static func bodyTooLarge(_ what: String, limit: Int) -> Problem {
        .init(413, .bodyTooLarge, "Too large", "\(what) is larger than the limit of \(limit.asByteCount).")
    }

    package static func jsonTooDeep(limit: Int) -> Problem {
        .init(422, .jsonTooDeep, "JSON too deep", "The JSON is nested more than \(limit) levels deep.")
    }

    package static func limitReached(_ detail: String) -> Problem { .init(409, .limitReached, "Limit reached", detail) }

    // MARK: Access

    package static let signInRequired = Problem(
        401, .signInRequired, "Sign-in required", "Sign in, or send a token as “Authorization: Bearer TOKEN”.")
    package static let tokenRejected = Problem(
        401, .signInRequired, "Sign-in required", "The token is unknown, has expired or was revoked. Sign in again.")
    package static let wrongLogin = Problem(401, .wrongPassword, "Wrong password", "The name or the password is wrong.")
    package static let crossSiteRequest = Problem(
        403, .crossSiteRequest, "Cross-site request",
        "The request did not come from this site's own pages. Programs send a token instead of a cookie.")
    package static let linkExpired = Problem(
        410, .linkExpired, "Link no longer valid",
        "This link has been used, withdrawn or has expired. Ask for a new one.")

    package static func forbidden(_ detail: String) -> Problem { .init(403, .forbidden, "Not allowed", detail) }

    package static func alreadyTaken(_ field: String, _ value: String) -> Problem {
        .init(409, .nameTaken, "Already taken", "\(value.quoted) is already in use. Choose another.", field: field)
    }

    package static func rateLimited(for wait: Duration, because reason: String? = nil) -> Problem {
        let minutes = wait.components.seconds / 60 + 1
        let delay = minutes > 120 ? "\((minutes + 59) / 60) hours" : "\(minutes) min"
        return .init(429, .rateLimited, "Too many attempts", "\(reason ?? "Too many attempts.") Try again in \(delay).")
    }

    // MARK: Reports and photos

    package static let noSuchReport = notFound("The project has no report with that id.")
    package static let noSuchPhoto = notFound("The project has no photo with that id.")

    package static func reportIDReused(_ id: Report.ID) -> Problem {
        .init(409, .reportIDReused, "Id already used", "Another report has the id \(id). Send this one under a new id.")
    }

    package static func editConflict(_ detail: String) -> Problem { .init(409, .editConflict, "Not saved", detail) }

    package static func tooManyPhotos(limit: Int) -> Problem {
        .init(413, .tooManyPhotos, "Too many photos", "A report holds at most \(limit) photos. Split it.")
    }

    package static func photoTooLarge(_ photo: String, limit: Int) -> Problem {
        .init(413, .photoTooLarge, "Photo too large", "\(photo) is larger than the limit of \(limit.asByteCount).")
    }

    package static func tooManyPixels(_ photo: String, width: Int, height: Int, limit: Int) -> Problem {
        .init(
            413, .tooManyPixels, "Too many pixels",
            "\(photo) has \(width) × \(height) pixels; the limit is \(limit.inMillions) megapixels.")
    }

    package static func notAPicture(_ photo: String) -> Problem {
        .init(415, .notAPicture, "Not a picture", "\(photo) is not a JPEG, HEIC, AVIF, PNG or WebP picture.")
    }

    package static func pictureUnreadable(_ photo: String, cause: String) -> Problem {
        .init(422, .pictureUnreadable, "Unreadable picture", "\(photo) cannot be read: \(cause).")
    }

    // MARK: The server's own failures

    package static let storageFull = Problem(
        507, .storageFull, "Storage full", "The server's disk is full. Keep your copy and send it again later.")
    package static let unavailable = Problem(
        503, .unavailable, "Not available",
        "The server cannot reach its data just now. Keep your copy and try again shortly.")

    package static let fileDamaged = Problem(
        500, .fileDamaged, "File damaged",
        "A stored file is damaged. Ask an admin to put it back from a backup; “trigpoint check” names it.")

    package static let internalError = Problem(
        500, .internalError, "Server error", "Something went wrong on the server; its log says what. Try again later.")

    package init(_ status: Int, _ code: Code, _ title: String, _ detail: String, field: String? = nil) {
        self.init(status: status, code: code, title: title, detail: detail, field: field)
    }
}
