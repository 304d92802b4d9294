import Foundation
import Testing

@testable import Imaging

struct BlurTests {
    /// Twenty stripes across a picture are far coarser than the letters of a number plate.
    @Test(arguments: [PixelSize(width: 800, height: 600), PixelSize(width: 800, height: 1)])
    func blurringLeavesNoDetail(size: PixelSize) async throws {
        try Vips.start()
        let row = (0..<size.width).flatMap { [UInt8](repeating: ($0 / 20).isMultiple(of: 2) ? 0 : 255, count: 3) }
        let stripes = try Raster(samples: Array(repeatElement(row, count: size.height).joined()), size: size)
        let bench = try Workbench()
        var imageEdit = ImageEdit(longSide: 800, quality: 70)
        imageEdit.isBlurred = true
        try await bench.workers.edit(
            preview: bench.store(Data(stripes.encoded(as: ".jpg"))), by: imageEdit, to: bench.previewPath)

        let blurred = try Raster(decoding: .bytes(Array(Data(contentsOf: URL(filePath: bench.previewPath)))), as: .jpeg)
        #expect(blurred.size == size)
        let firstRow = try blurred.samples().prefix(3 * size.width).map(Int.init)
        let contrast = zip(firstRow, firstRow.dropFirst(3 * 20)).map { abs($0 - $1) }.max()
        #expect(try #require(contrast) < 32)
    }
}
