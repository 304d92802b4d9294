/// One operation of the API. The server routes by it, describes it in `openapi.json`, and clients call it.
///
/// `Input` and `Output` are the JSON bodies, or one of the markers below.
public struct Endpoint<Input, Output>: Sendable {
    /// The OpenAPI `operationId`.
    public let name: String
    public let method: HTTPMethod
    public let path: PathTemplate
    public let query: [any AnyParameter]
    /// The HTTP statuses of a successful response, the usual one first.
    public let statuses: [Int]
    public let summary: String

    init(
        _ name: String, _ method: HTTPMethod, _ path: PathTemplate, query: [any AnyParameter] = [],
        statuses: [Int] = [Output.self == NoBody.self ? 204 : 200], _ summary: String
    ) {
        self.name = name
        self.method = method
        self.path = path
        self.query = query
        self.statuses = statuses
        self.summary = summary
    }
}

public enum HTTPMethod: String, Sendable {
    case get = "GET"
    case head = "HEAD"
    case post = "POST"
    case put = "PUT"
    case patch = "PATCH"
    case delete = "DELETE"
    case options = "OPTIONS"
}

/// There is no body.
public enum NoBody {}
/// `multipart/form-data` with one or more `photo` parts, and an optional `report` part that holds a `ReportDraft`.
public enum MultipartReport {}
/// The next bytes of a tus upload.
public enum UploadBytes {}
/// The bytes of a picture.
public enum PictureBytes {}
/// An OpenAPI 3.1 document.
public enum OpenAPIDocument {}

/// The bytes of a file. The endpoint's summary gives the file type.
public enum FileBytes {}

/// WebM with Opus, or MP4 with AAC or Opus.
public enum AudioBytes {}

/// MP4, QuickTime or WebM.
public enum VideoBytes {}
