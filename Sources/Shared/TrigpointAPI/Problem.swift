/// An error as RFC 9457 describes it. Programs act on `code`; `detail` tells a person what to do.
public struct Problem: Error, Codable, Hashable, Sendable, CustomStringConvertible {
    public static let mediaType = "application/problem+json"

    public let status: Int
    public let code: Code
    public let title: String
    public let detail: String
    /// The JSON key or the parameter at fault, such as `latitude` or `fields.job_number`.
    public let field: String?
    /// A stable name for the cause, finer than `code`, such as `too_long`. Only the common refusals have one.
    public package(set) var reason: String?
    /// The values that a sentence about the problem needs, by name.
    public package(set) var arguments: [String: String]?
    /// Whether retrying the same request later may succeed, without anyone having to act.
    public package(set) var mayRetry: Bool

    public init(status: Int, code: Code, title: String, detail: String, field: String? = nil) {
        self.status = status
        self.code = code
        self.title = title
        self.detail = detail
        self.field = field
        mayRetry =
            [408, 429].contains(status) || status >= 500 && code != .fileDamaged
            || [.uploadOffsetMismatch, .uploadUnavailable].contains(code)
    }

    public var description: String { detail }

    public typealias Code = Keyword<Problem>

    private enum CodingKeys: String, CodingKey {
        case status, code, title, detail, field, reason, arguments
        case mayRetry = "may_retry"
    }
}

extension Problem.Code {
    public static let malformedRequest: Self = "malformed_request"
    public static let signInRequired: Self = "sign_in_required"
    public static let wrongPassword: Self = "wrong_password"
    public static let forbidden: Self = "forbidden"
    public static let crossSiteRequest: Self = "cross_site_request"
    public static let notFound: Self = "not_found"
    public static let methodNotAllowed: Self = "method_not_allowed"
    public static let nameTaken: Self = "name_taken"
    public static let keyTaken: Self = "key_taken"
    public static let lastOwner: Self = "last_owner"
    public static let limitReached: Self = "limit_reached"
    public static let reportIDReused: Self = "report_id_reused"
    public static let editConflict: Self = "edit_conflict"
    public static let uploadOffsetMismatch: Self = "upload_offset_mismatch"
    public static let uploadUnavailable: Self = "upload_unavailable"
    public static let linkExpired: Self = "link_expired"
    public static let tusVersionUnsupported: Self = "tus_version_unsupported"
    public static let bodyTooLarge: Self = "body_too_large"
    public static let photoTooLarge: Self = "photo_too_large"
    public static let tooManyPixels: Self = "too_many_pixels"
    public static let tooManyPhotos: Self = "too_many_photos"
    public static let unsupportedMediaType: Self = "unsupported_media_type"
    public static let notAPicture: Self = "not_a_picture"
    public static let pictureUnreadable: Self = "picture_unreadable"
    public static let jsonTooDeep: Self = "json_too_deep"
    public static let invalidField: Self = "invalid_field"
    public static let mailUnavailable: Self = "mail_unavailable"
    public static let mailIDReused: Self = "mail_id_reused"
    public static let rateLimited: Self = "rate_limited"
    public static let internalError: Self = "internal_error"
    public static let storageFull: Self = "storage_full"
    public static let fileDamaged: Self = "file_damaged"
    public static let quotaExceeded: Self = "quota_exceeded"
    /// The server was too busy. The request had no effect.
    public static let overloaded: Self = "overloaded"
    /// Reading took longer than the server allows. The request had no effect.
    public static let timedOut: Self = "timed_out"
    /// The answer would be wrong, because an import or another large change is still being made. Try again later.
    public static let indexing: Self = "indexing"
    /// The database or the file storage is unreachable. The request may have taken effect.
    public static let unavailable: Self = "unavailable"
}

extension Problem {
    /// Returns the problem with a reason. Give it literals: a test looks for their sentence in `locales`.
    package func because(_ reason: String, _ arguments: [String: String]? = nil) -> Problem {
        var problem = self
        (problem.reason, problem.arguments) = (reason, arguments)
        return problem
    }

    package static let overloaded = Problem(
        status: 503, code: .overloaded, title: "Too busy", detail: "The server is too busy. Try again shortly."
    ).because("unavailable")
}
