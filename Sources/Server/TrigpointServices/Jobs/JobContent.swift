import TrigpointAPI

/// What the office decides about a job.
struct JobContent: Equatable, Sendable {
    var number = ""
    var name = ""
    var address = ""
    var client = ""
    var position: Coordinate?
    var outline: MultiPolygon?
    var crew: Crew.ID?
    var checklist: [String] = []
    var isOpen = true

    /// Returns the content with the edit's values, which it validates.
    func applying(_ edit: JobEdit) throws -> JobContent {
        var new = self
        if let text = edit.number {
            guard
                let number = SiteJob.number(in: .text(try text.validLine("number", maxLength: SiteJob.maxNumberLength)))
            else {
                throw Problem.invalid("number", .required)
            }
            guard number.unicodeScalars.contains(where: \.startsWord) || number == self.number else {
                throw Problem.invalid("number", "must have a letter or a digit")
            }
            new.number = number
        }
        new.name = try edit.name?.validLine("name", maxLength: TextLimit.title) ?? name
        new.address = try edit.address?.validLine("address", maxLength: TextLimit.title) ?? address
        new.client = try edit.client?.validLine("client", maxLength: TextLimit.title) ?? client
        new.checklist = try edit.checklist.map(Self.validChecklist) ?? checklist
        new.isOpen = edit.isOpen ?? isOpen
        if case .set(let crew) = edit.crew { new.crew = crew }
        if case .set(let point) = edit.position {
            guard point == nil || point?.position != nil else {
                throw Problem.invalid("position", "must be on the globe")
            }
            new.position = point?.position
        }
        if case .set(let shape) = edit.outline { new.outline = try shape.map(Self.validOutline) }
        return new
    }

    private static func validChecklist(_ lines: [String]) throws -> [String] {
        var seen = Set<String>()
        let names = try lines.map {
            try $0.validLine("checklist", maxLength: SiteJob.maxShotLength).asLine(maxLength: SiteJob.maxShotLength)
        }
        .filter { !$0.isEmpty && seen.insert($0.searchKey).inserted }
        guard names.count <= SiteJob.maxShots else {
            throw Problem.invalid("checklist", "must have at most \(SiteJob.maxShots) shots")
        }
        return names
    }

    private static func validOutline(_ shape: MultiPolygon) throws -> MultiPolygon {
        guard shape.cornerCount <= SiteJob.maxCorners, let outline = shape.outline else {
            throw Problem.invalid("outline", "must be a polygon on the globe, of 3 to \(SiteJob.maxCorners) corners")
        }
        for ring in outline.rings {
            if case .failure(let flaw) = PathShape.enclosure(of: ring.points, accuracy: 0) {
                throw Problem.invalid(
                    "outline", flaw == .crossesItself ? "must not cross itself" : "must enclose some land")
            }
        }
        return MultiPolygon(outline)
    }
}

extension JobContent {
    init(_ job: SiteJob) {
        self.init(
            number: job.number, name: job.name, address: job.address, client: job.client,
            position: job.position?.position,
            outline: job.outline, crew: job.crew?.id, checklist: job.checklist.map(\.name), isOpen: job.isOpen)
    }

    init(_ draft: JobDraft) throws {
        self = try JobContent().applying(
            JobEdit(
                number: draft.number, name: draft.name, address: draft.address, client: draft.client,
                position: .set(draft.position),
                outline: .set(draft.outline), crew: .set(draft.crew), checklist: draft.checklist))
    }
}
