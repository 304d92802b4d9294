import Foundation
import TrigpointAPI

public struct ServerOptions: Sendable {
    public enum Transport: Sendable, Equatable {
        case http
        /// HTTPS with the operator's own PEM files.
        case https(certificateFile: String, keyFile: String)
        /// HTTPS with a certificate from an authority that the server keeps in its data folder.
        case localNetwork
    }

    public enum LogFormat: String, Sendable { case text, json }

    public var location: StoreLocation
    public var dataFolder: String {
        get { location.dataFolder }
        set { location.dataFolder = newValue }
    }
    /// The program and arguments of a process that calls `ImagingWorker.serve()`.
    public var imagingWorkerCommand: [String]

    public var host = "127.0.0.1"
    /// Zero lets the system choose.
    public var port: UInt16 = 8080
    public var transport = Transport.http
    /// The address under which people reach the server, such as `https://photos.example.org`.
    public var publicURL: URL?
    /// The peers whose `X-Forwarded-` headers are believed.
    public var trustedProxies: [IPRange] = []
    public var limits = Limits()
    public var visitorLimits = VisitorLimits()
    /// The disk space that is kept for signing in and erasing when the disk is full.
    public var reserveBytes = 64_000_000
    /// How long a connection may stay silent, or take over a request's headers.
    public var idleTimeout = Duration.seconds(30)

    /// How many requests can be under way. Further ones get a 503.
    public var maxRequests = 512
    /// Nil for a server that sends no e-mail.
    public var mail: MailOptions?

    /// Where browsers get map tiles. Empty for a map with none.
    public var tileURL = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"
    /// An MBTiles file of raster tiles, which takes the place of `tileURL`.
    public var tilesFile: String?
    /// The credit shown on maps, as plain text. OpenStreetMap's, unless given.
    public var tileAttribution: String?
    /// Tiles of satellite or aerial pictures, which maps then offer beside the others.
    public var imageryURL: String?
    public var imageryAttribution: String?
    /// Where TLE files for the sky map are fetched from.
    public var elementSetURLs: [String] = []
    /// A Nominatim server, without `/search`, for street addresses.
    public var geocoderURL: String?
    /// Push services beside those of the common browsers, each a host or a host and a port.
    public var pushHosts: [String] = []
    /// A GeoNames dump.
    public var townsFile = "/usr/share/libtimezonemap/ui/cities15000.txt"
    /// The bundled scripts and styles. Unless given, `share/trigpoint/web` in a folder above the program.
    public var webFolder: String?

    /// How long one picture's decoder may run.
    public var renderTimeout = Duration.seconds(60)
    /// For reading a photo's headers.
    public var inspectionTimeout = Duration.seconds(10)
    /// GDAL's converter, as a path or a name to look for in `PATH`.
    public var ogr2ogr = "ogr2ogr"
    public var clock: @Sendable () -> Timestamp = { .now }
    /// A count of passing time that setting the clock does not change.
    public var uptime: @Sendable () -> Duration = { [start = ContinuousClock.now] in .now - start }
    public var logFormat = LogFormat.text
    /// Receives each line of the log.
    public var log: @Sendable (String) -> Void = {
        try? FileHandle.standardError.write(contentsOf: Data("\($0)\n".utf8))
    }

    public init(dataFolder: String, imagingWorkerCommand: [String]) {
        location = StoreLocation(dataFolder: dataFolder)
        self.imagingWorkerCommand = imagingWorkerCommand
    }
}
