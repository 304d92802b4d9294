public struct ImportOptions: Codable, Hashable, Sendable {
    /// Whether to only read and count the rows, and store nothing.
    public var isDryRun: Bool?
    /// The target for each column heading, where it should not be inferred from the heading.
    public var columns: [String: String]?
    /// For `status` and each `field.KEY`, what the file's values become. An empty text declines a proposal.
    public var values: [String: [String: String]]?
    /// `dmy` or `mdy`, for a file whose dates are ambiguous.
    public var dateOrder: String?
    /// The file's encoding, such as `windows-1252`, if it is not UTF-8.
    public var encoding: String?
    /// The name of a workbook's sheet, if it is not the first.
    public var sheet: String?
    /// The coordinate system, such as `EPSG:27700`, in place of the file's own or WGS 84.
    public var crs: String?
    /// `update` or `add`: what a row does whose id has been imported before. If it is omitted, the rows update their
    /// reports unless they are evidently about other things.
    public var sameIDs: String?
    /// Whether to publish the reports' text and photos at once, in a project where they would await release.
    public var publish: Bool?

    public init(
        isDryRun: Bool? = nil, columns: [String: String]? = nil, values: [String: [String: String]]? = nil,
        dateOrder: String? = nil, encoding: String? = nil, sheet: String? = nil, crs: String? = nil,
        sameIDs: String? = nil, publish: Bool? = nil
    ) {
        self.isDryRun = isDryRun
        self.columns = columns
        self.values = values
        self.dateOrder = dateOrder
        self.encoding = encoding
        self.sheet = sheet
        self.crs = crs
        self.sameIDs = sameIDs
        self.publish = publish
    }

    private enum CodingKeys: String, CodingKey {
        case columns, values, encoding, sheet, crs, publish
        case isDryRun = "is_dry_run"
        case dateOrder = "date_order"
        case sameIDs = "same_ids"
    }
}
