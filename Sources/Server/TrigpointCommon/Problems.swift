import TrigpointAPI

/// The errors that several features share. An error that only one feature throws is in that feature's folder.
extension Problem {
    // MARK: Requests

    package static func malformed(_ detail: String) -> Problem {
        .init(400, .malformedRequest, "Malformed request", detail)
    }

    /// Returns a validation error. The message is the field's name followed by `complaint`, such as "is required".
    package static func invalid(_ field: String, _ complaint: String) -> Problem {
        var problem = Problem(422, .invalidField, "Invalid field", "\(field) \(complaint).", field: field)
        problem.arguments = ["complaint": complaint]
        return problem
    }

    package static func invalid(_ field: String, _ complaint: ValidationError) -> Problem {
        var problem = invalid(field, complaint.description)
        problem.reason = complaint.reason
        for (name, value) in complaint.arguments { problem.arguments?[name] = value }
        return problem
    }

    /// The English that follows the field's name in a validation error, so that a label can take the name's place.
    package var complaint: String? {
        arguments?["complaint"]
    }

    package static func notFound(_ detail: String) -> Problem {
        Problem(404, .notFound, "Not found", detail).because("not_found")
    }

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

    package static func addressTooLong(parameters: Int, bytes: Int) -> Problem {
        .init(
            414, .malformedRequest, "Address too long",
            "An address can have at most \(parameters) query parameters and \(bytes.asByteCount).")
    }

    /// The status is the one that nginx logs for this, so that it does not count among the server's failures.
    package static let clientLeft = Problem(
        499, .malformedRequest, "Connection closed", "Keep the connection open until the answer has arrived.")

    package static func limitReached(_ detail: String) -> Problem { .init(409, .limitReached, "Limit reached", detail) }

    // MARK: Access

    package static let signInRequired = Problem(
        401, .signInRequired, "Sign-in required", "Sign in, or send a token as “Authorization: Bearer TOKEN”."
    ).because("sign_in_required")
    package static let tokenRejected = Problem(
        401, .signInRequired, "Sign-in required", "The token is unknown, has expired or was revoked. Sign in again."
    ).because("sign_in_required")
    package static let wrongLogin = Problem(401, .wrongPassword, "Wrong password", "The name or the password is wrong.")
        .because("wrong_login")
    package static let crossSiteRequest = Problem(
        403, .crossSiteRequest, "Cross-site request",
        "The request did not come from this site's own pages. Programs send a token instead of a cookie.")
    package static let linkExpired = Problem(
        410, .linkExpired, "Link no longer valid",
        "This link has been used, withdrawn or has expired. Ask for a new one."
    ).because("link_expired")

    package static func forbidden(_ detail: String) -> Problem {
        Problem(403, .forbidden, "Not allowed", detail).because("not_allowed")
    }

    package static func alreadyTaken(_ field: String, _ value: String) -> Problem {
        Problem(409, .nameTaken, "Already taken", "\(value.quoted) is already in use. Choose another.", field: field)
            .because("name_taken", ["name": value.excerpt])
    }

    package static func rateLimited(for wait: Duration, because reason: String? = nil) -> Problem {
        let minutes = wait.components.seconds / 60 + 1
        let isLong = minutes > 120
        let delay = isLong ? "\((minutes + 59) / 60) hours" : "\(minutes) min"
        let problem = Problem(
            429, .rateLimited, "Too many attempts", "\(reason ?? "Too many attempts.") Try again in \(delay).")
        return isLong ? problem.because("wait_hours") : problem.because("wait_minutes", ["minutes": String(minutes)])
    }

    // MARK: Reports and photos

    package static let noSuchReport = notFound("This report has been removed, or never existed.").because(
        "no_such_report")
    package static let noSuchPhoto = notFound("The project has no photo with that id.")

    package static func reportIDReused(_ id: Report.ID) -> Problem {
        .init(409, .reportIDReused, "Id already used", "Another report has the id \(id). Send this one under a new id.")
    }

    package static func editConflict(_ detail: String) -> Problem { .init(409, .editConflict, "Not saved", detail) }

    package static func tooManyPhotos(limit: Int) -> Problem {
        .init(413, .tooManyPhotos, "Too many photos", "A report holds at most \(limit) photos. Split it.")
    }

    package static func photoTooLarge(_ photo: String, limit: Int) -> Problem {
        Problem(413, .photoTooLarge, "Photo too large", "\(photo) is larger than the limit of \(limit.asByteCount).")
            .because("photo_too_large", ["photo": photo, "limit": limit.asByteCount])
    }

    package static func tooManyPixels(_ photo: String, width: Int, height: Int, limit: Int) -> Problem {
        Problem(
            413, .tooManyPixels, "Too many pixels",
            "\(photo) has \(width) × \(height) pixels; the limit is \(limit.inMillions) megapixels."
        ).because("too_many_pixels", ["photo": photo, "megapixels": "\(limit.inMillions)"])
    }

    package static func photoNeedsMemory(_ photo: String, needed: Int, available: Int) -> Problem {
        Problem(
            413, .tooManyPixels, "Too many pixels",
            "\(photo) needs about \(needed / 1_000_000) MB of memory to decode, and this server has "
                + "\(available / 1_000_000) MB for that. Send it with fewer pixels, or as a JPEG that is not progressive."
        ).because("photo_needs_memory", ["photo": photo])
    }

    package static func notAPicture(_ photo: String) -> Problem {
        Problem(
            415, .notAPicture, "Not a picture", "\(photo) is not a JPEG, HEIC, AVIF, PNG, WebP, TIFF or DNG picture."
        ).because(
            "not_a_picture", ["photo": photo])
    }

    package static func pictureUnreadable(_ photo: String, cause: String) -> Problem {
        Problem(422, .pictureUnreadable, "Unreadable picture", "\(photo) cannot be read: \(cause).").because(
            "picture_unreadable", ["photo": photo])
    }

    // MARK: The server's own failures

    package static let storageFull = Problem(
        507, .storageFull, "Storage full", "The server's disk is full. Keep your copy and send it again later."
    ).because("storage_full")
    package static let unavailable = Problem(
        503, .unavailable, "Not available",
        "The server cannot reach its data just now. Keep your copy and try again shortly."
    ).because("unavailable")

    package static func timedOut(after deadline: Duration) -> Problem {
        Problem(
            503, .timedOut, "Took too long",
            "The server gave up after \(deadline.components.seconds) s. Ask for less, or try again later."
        ).because("timed_out")
    }

    package static let fileDamaged = Problem(
        500, .fileDamaged, "File damaged",
        "A stored file is damaged. Ask an admin to put it back from a backup; “trigpoint check” names it.")

    package static let internalError = Problem(
        500, .internalError, "Server error", "Something went wrong on the server; its log says what. Try again later."
    ).because("internal_error")

    package init(_ status: Int, _ code: Code, _ title: String, _ detail: String, field: String? = nil) {
        self.init(status: status, code: code, title: title, detail: detail, field: field)
    }
}
