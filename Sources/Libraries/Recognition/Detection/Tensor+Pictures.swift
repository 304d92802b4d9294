import Imaging
import ONNX

extension Tensor {
    enum ChannelOrder { case rgb, bgr }

    /// Lays a picture out as three planes, at the top left of a canvas of zeros.
    ///
    /// - Parameter range: The values of black and white.
    convenience init(
        _ picture: RGBPicture, on canvas: PixelSize, _ order: ChannelOrder, range: ClosedRange<Float>,
        in runtime: Runtime
    ) throws {
        let (width, plane) = (picture.size.width, canvas.area)
        let (step, black) = ((range.upperBound - range.lowerBound) / 255, range.lowerBound)
        try self.init(shape: [1, 3, canvas.height, canvas.width], in: runtime) { planes in
            picture.withSamples { samples in
                guard var pixel = samples.baseAddress else { return }
                for row in 0..<picture.size.height {
                    let green = planes + plane + row * canvas.width
                    let (red, blue) = order == .rgb ? (green - plane, green + plane) : (green + plane, green - plane)
                    var column = 0
                    while column < width {
                        red[column] = Float(pixel[0]) * step + black
                        green[column] = Float(pixel[1]) * step + black
                        blue[column] = Float(pixel[2]) * step + black
                        (pixel, column) = (pixel + 3, column + 1)
                    }
                }
            }
        }
    }
}

extension PixelSize {
    /// The next size that the detectors take: their sides must be multiples of 32.
    var padded: PixelSize { PixelSize(width: (width + 31) / 32 * 32, height: (height + 31) / 32 * 32) }
}
