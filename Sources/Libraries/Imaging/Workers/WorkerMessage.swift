// Each message is one line of JSON, and each request has one reply.

enum WorkerRequest: Codable {
    case inspect(path: String, maxPixels: Int)
    case render(path: String, preview: String, thumbnail: String, memory: Int)
    case squeeze(thumbnail: String)
    case print(path: String, ImageEdit, Credit, output: String, memory: Int)
    case alter(preview: String, ImageEdit, output: String)
    case join(Mosaic, output: String)
}

enum WorkerReply: Codable {
    case inspected(PictureInfo, memoryToRender: Int)
    case rendered
    case squeezed(GreySquare?)
    case failed(ImagingError)
}
