/// Where a position or a time came from.
public typealias Source = Keyword<Vocabulary.Source>
/// How the offset of a local time from UTC is known.
public typealias OffsetSource = Keyword<Vocabulary.OffsetSource>
public typealias AltitudeDatum = Keyword<Vocabulary.AltitudeDatum>
public typealias HeadingReference = Keyword<Vocabulary.HeadingReference>
public typealias CaptureMethod = Keyword<Vocabulary.CaptureMethod>
/// The name of a `CaptureRules.Breach`.
public typealias CaptureRule = Keyword<Vocabulary.CaptureRule>

public enum Vocabulary {
    public enum CaptureMethod {}
    public enum CaptureRule {}
    public enum Source {}
    public enum OffsetSource {}
    public enum AltitudeDatum {}
    public enum HeadingReference {}
}

extension Source {
    public static let device: Self = "device"
    public static let receiver: Self = "receiver"
    /// The photo's own metadata, EXIF or XMP.
    public static let exif: Self = "exif"
    /// A file beside the photo: XMP, or Google Takeout's JSON.
    public static let sidecar: Self = "sidecar"
    /// A date in the photo's file name.
    public static let fileName: Self = "file_name"
    public static let manual: Self = "manual"
    /// The position in a GPS log at the time of the photo.
    public static let track: Self = "track"
    /// A row of an imported file.
    public static let imported: Self = "import"
}

extension OffsetSource {
    /// The camera recorded the offset.
    public static let recorded: Self = "recorded"
    /// The offset is the difference between the camera's clock and satellite time.
    public static let gps: Self = "gps"
    /// The offset is assumed from the project's time zone.
    public static let assumed: Self = "assumed"
    /// The offset is assumed from the time zone of the town nearest to the photo.
    public static let position: Self = "position"
    /// Only the day is known. The local time is its midnight, and has no offset.
    public static let dateOnly: Self = "date_only"
}

extension AltitudeDatum {
    public static let seaLevel: Self = "sea_level"
    /// The WGS 84 ellipsoid.
    public static let ellipsoid: Self = "ellipsoid"
}

extension HeadingReference {
    public static let trueNorth: Self = "true_north"
    public static let magneticNorth: Self = "magnetic_north"
}

extension CaptureMethod {
    /// The photo was taken with the app's own camera.
    public static let taken: Self = "taken"
    /// The photo was picked from the files on the device.
    public static let picked: Self = "picked"
}
