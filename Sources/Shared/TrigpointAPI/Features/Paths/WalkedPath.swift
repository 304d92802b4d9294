/// A line that someone has walked.
public struct WalkedPath: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<WalkedPath>

    public var id: ID
    public var name: String
    public var author: Person
    @Nullable public var task: TaskSummary?
    public var startedAt: Timestamp
    public var endedAt: Timestamp
    public var pointCount: Int
    public var gapCount: Int
    /// The length in metres on the ellipsoid, excluding gaps.
    public var lengthM: Double
    /// The area in square metres that the path encloses when its ends are joined. Nil if there is a `flaw`.
    @Nullable public var areaM2: Double?
    /// The name of a `PathShape.Flaw`.
    @Nullable public var flaw: String?
    /// When the server received it.
    public var createdAt: Timestamp
    /// The recorded points. Lists omit them.
    public var points: [RecordedPoint]?

    package init(
        id: ID, name: String, author: Person, task: TaskSummary?, startedAt: Timestamp, endedAt: Timestamp,
        pointCount: Int, gapCount: Int, lengthM: Double, areaM2: Double?, flaw: String?, createdAt: Timestamp,
        points: [RecordedPoint]? = nil
    ) {
        self.id = id
        self.name = name
        self.author = author
        self.task = task
        self.startedAt = startedAt
        self.endedAt = endedAt
        self.pointCount = pointCount
        self.gapCount = gapCount
        self.lengthM = lengthM
        self.areaM2 = areaM2
        self.flaw = flaw
        self.createdAt = createdAt
        self.points = points
    }

    private enum CodingKeys: String, CodingKey {
        case id, name, author, task, flaw, points
        case startedAt = "started_at"
        case endedAt = "ended_at"
        case pointCount = "point_count"
        case gapCount = "gap_count"
        case lengthM = "length_m"
        case areaM2 = "area_m2"
        case createdAt = "created_at"
    }
}

public struct PathDraft: Codable, Hashable, Sendable {
    public var name: String?
    public var points: [RecordedPoint]

    public init(name: String? = nil, points: [RecordedPoint]) {
        self.name = name
        self.points = points
    }
}

public struct RecordedPoint: Codable, Hashable, Sendable {
    public var latitude: Double
    public var longitude: Double
    public var time: Timestamp
    public var accuracyM: Double?
    public var altitude: Double?
    /// `device`, which is the default, or `receiver`.
    public var source: Source?
    /// Whether recording was interrupted between the previous point and this one.
    public var followsGap: Bool?

    public init(
        latitude: Double, longitude: Double, time: Timestamp, accuracyM: Double? = nil, altitude: Double? = nil,
        source: Source? = nil, followsGap: Bool? = nil
    ) {
        self.latitude = latitude
        self.longitude = longitude
        self.time = time
        self.accuracyM = accuracyM
        self.altitude = altitude
        self.source = source
        self.followsGap = followsGap
    }

    /// The point, or nil if its latitude or longitude is out of range.
    public var point: PathPoint? {
        Coordinate(latitude: latitude, longitude: longitude).map {
            PathPoint(
                position: $0, time: time, accuracy: accuracyM, altitude: altitude, isFromReceiver: source == .receiver,
                followsGap: followsGap == true)
        }
    }

    private enum CodingKeys: String, CodingKey {
        case latitude, longitude, time, altitude, source
        case accuracyM = "accuracy_m"
        case followsGap = "follows_gap"
    }
}
