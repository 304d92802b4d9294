import CGlibcExtras
import Foundation
import SystemSupport

/// The child process's side of `ImagingWorkers`, and the only place where pictures are parsed.
public enum ImagingWorker {
    /// Answers requests on standard input until it closes.
    public static func serve() -> Never {
        var renderer = Renderer()
        WorkerLoop.run { (request: WorkerRequest) in
            defer { malloc_trim(0) }
            return reply(to: request, using: &renderer)
        }
    }

    private static func reply(to request: WorkerRequest, using renderer: inout Renderer) -> WorkerReply {
        do {
            try WorkerLimits.limitMemory(forPixels: 0)
            switch request {
            case .inspect(let path, let maxPixels):
                let picture = try PictureFile(path: path)
                let facts = try picture.info()
                guard facts.width * facts.height <= maxPixels else {
                    return .failed(.tooManyPixels(width: facts.width, height: facts.height))
                }
                return .inspected(facts, memoryToRender: picture.memoryToRender)
            case .render(let path, let previewPath, let thumbnailPath, let memory):
                let picture = try PictureFile(path: path)
                guard picture.memoryToRender <= memory else {
                    return .failed(.tooLarge(needed: picture.memoryToRender, available: memory))
                }
                try WorkerLimits.limitMemory(forPixels: picture.storedSize.area)
                let preview = try renderer.preview(of: picture)
                try store(preview, at: previewPath)
                try store(renderer.thumbnail(ofPreview: preview), at: thumbnailPath)
                return .rendered
            case .alter(let preview, let imageEdit, let output):
                try store(imageEdit.applied(toPreview: File(reading: preview)), at: output)
                return .rendered
            case .print(let path, let imageEdit, let credit, let output, let memory):
                let picture = try PictureFile(path: path)
                let size = picture.storedSize.scaled(toLongSide: min(imageEdit.longSide, picture.storedSize.longSide))
                // Three bytes a pixel, before and after a turn, and one for the JPEG.
                let needed = picture.memoryToRender + 7 * size.area
                guard needed <= memory else { return .failed(.tooLarge(needed: needed, available: memory)) }
                try WorkerLimits.limitMemory(forPixels: picture.storedSize.area + size.area)
                try store(renderer.print(picture, by: imageEdit, credit: credit), at: output)
                return .rendered
            case .join(let mosaic, let output):
                try store(mosaic.rendered(), at: output)
                return .rendered
            case .squeeze(let thumbnail):
                return .squeezed(try renderer.greySquare(ofThumbnail: File(reading: thumbnail)))
            }
        } catch {
            return .failed(ImagingError(error))
        }
    }

    private static func store(_ bytes: [UInt8], at path: String) throws {
        unlink(path)
        let file = try File(creating: path)
        try file.append(bytes)
        try file.sync()
    }
}
