import Database
import Foundation
import Recognition
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

package struct ServerOptions: Sendable {
    package enum Transport: Sendable, Equatable {
        case http
        /// HTTPS with the operator's own PEM files.
        case https(certificateFile: String, keyFile: String)
        /// HTTPS with a certificate from the server's own certificate authority, which is kept in the data folder.
        case localNetwork
    }

    package var location: StoreLocation
    package var dataFolder: String {
        get { location.dataFolder }
        set { location.dataFolder = newValue }
    }
    /// The program and arguments of a process that calls `ImagingWorker.serve()`.
    package var imagingWorkerCommand: [String]
    /// The same for `RecognitionWorker.serve()`, with the folder in which to look for models. Nil for no recognition.
    package var recognition: (command: [String], folder: ModelFolder)?

    package var host = "127.0.0.1"
    /// Zero lets the system choose.
    package var port: UInt16 = 8080
    package var transport = Transport.http
    /// The address under which people reach the server, such as `https://photos.example.org`.
    package var publicURL: URL?
    /// The peers whose `X-Forwarded-` headers are trusted.
    package var trustedProxies: [IPRange] = []
    package var limits = Limits()
    package var visitorLimits = VisitorLimits()
    package var longWritePace = LongWrites.Pace()
    /// The disk space that is kept for signing in and erasing when the disk is full.
    package var reserveBytes = 64_000_000
    /// How long a connection may be idle, or take to send a request's headers.
    package var idleTimeout = Duration.seconds(30)

    /// The bytes of memory that the server may use, together with its workers and child processes.
    package var memoryLimit = MemoryLimit.bytes
    /// The most requests that can be in flight. Further ones get a 503.
    package var maxRequests = 512
    package var readLimits = ReadLimits()
    /// The settings for sending e-mail, or nil if the server sends none.
    package var mail: MailOptions?

    /// Where browsers get map tiles. Empty for a map with none.
    package var tileURL = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"
    /// An MBTiles file of raster tiles, which takes the place of `tileURL`.
    package var tilesFile: String?
    /// The credit shown on maps, as plain text. The default is OpenStreetMap's.
    package var tileAttribution: String?
    /// The URL template for satellite or aerial tiles, which maps offer as a second layer.
    package var imageryURL: String?
    package var imageryAttribution: String?
    /// The disk space for copies of the tiles of admins' map services.
    package var tileCacheBytes = 1_000_000_000
    /// How long a map service may take over a tile.
    package var tileTimeout = Duration.seconds(10)
    /// Where element sets for the sky map are fetched from.
    package var elementSetURLs: [String] = []
    /// A Nominatim server, without `/search`, for street addresses.
    package var geocoderURL: String?
    /// The address of an RFC 3161 time-stamping authority.
    package var timestampURL: String?
    /// Web Push services to allow in addition to those of the common browsers, each as `host` or `host:port`.
    package var pushHosts: [String] = []
    /// The contact that push services get, or nil to derive one from the other options.
    package var pushContact: PushContact?
    /// A GeoNames dump.
    package var townsFile = "/usr/share/libtimezonemap/ui/cities15000.txt"
    /// The bundled scripts and styles. The default is `share/trigpoint/web` in a folder above the executable.
    package var webFolder: String?

    /// How long one picture's decoder may run.
    package var renderTimeout = Duration.seconds(60)
    /// How long reading a photo's headers may take.
    package var inspectionTimeout = Duration.seconds(10)
    /// GDAL's converter, as a path or a name to look for in `PATH`.
    package var ogr2ogr = "ogr2ogr"
    package var clock: @Sendable () -> Timestamp = { .now }
    /// A monotonic clock, which setting the system's time does not affect.
    package var uptime: @Sendable () -> Duration = { [start = ContinuousClock.now] in .now - start }
    package var logFormat = Log.Format.text
    /// Receives each line of the log.
    package var log: @Sendable (String) -> Void = {
        try? FileHandle.standardError.write(contentsOf: Data("\($0)\n".utf8))
    }

    package init(dataFolder: String, imagingWorkerCommand: [String]) {
        location = StoreLocation(dataFolder: dataFolder)
        self.imagingWorkerCommand = imagingWorkerCommand
    }
}

extension Log {
    package init(options: ServerOptions) {
        self.init(format: options.logFormat, clock: options.clock, write: options.log)
    }
}
