// Each message is one line of JSON, and each request has one reply.

enum WorkerRequest: Codable {
    case inspect(path: String, maxPixels: Int)
    case render(path: String, preview: String, thumbnail: String)
    case measureLikeness(thumbnail: String)
    case alter(preview: String, Alteration, output: String)
}

enum WorkerReply: Codable {
    case inspected(PictureFacts)
    case rendered
    case measured(Likeness?)
    case failed(ImagingError)
}
