import Foundation

/// What `ffprobe` prints about a file.
struct Probe: Decodable {
    struct Stream: Decodable {
        struct SideData: Decodable { let rotation: Double? }
        struct Disposition: Decodable { let attachedPic: Int? }

        let codecType: String?
        let codecName: String?
        let width, height: Int?
        let sampleAspectRatio: String?
        let pixFmt: String?
        let colorSpace, colorTransfer, colorPrimaries: String?
        let duration: String?
        /// The number of frames in the file's index. A recording that is written in fragments has none.
        let nbFrames: String?
        let disposition: Disposition?
        let sideDataList: [SideData]?
    }

    struct Container: Decodable {
        let duration: String?
        let tags: [String: String]?
    }

    static let entries = [
        "format=duration", "format_tags", "stream_side_data=rotation", "stream_disposition=attached_pic",
        "stream=codec_type,codec_name,width,height,sample_aspect_ratio,pix_fmt,color_space,color_transfer,"
            + "color_primaries,duration,nb_frames",
    ].joined(separator: ":")

    let streams: [Stream]
    let format: Container

    init?(json: [UInt8]) {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        guard let probe = try? decoder.decode(Self.self, from: Data(json)) else { return nil }
        self = probe
    }

    var picture: Stream? { streams.first { $0.codecType == "video" && $0.disposition?.attachedPic != 1 } }
    var sound: Stream? { streams.first { $0.codecType == "audio" } }

    /// Returns a tag's value. WebM has the names in capitals.
    func tag(_ name: String) -> String? { format.tags?[name] ?? format.tags?[name.uppercased()] }
}
