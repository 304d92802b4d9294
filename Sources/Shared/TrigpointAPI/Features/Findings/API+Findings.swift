extension API {
    public static let findings = Endpoint<NoBody, Page<PhotoFindings>>(
        "listFindings", .get, "\(prefix: reportPath)/findings",
        "What the server notices about each of a report's photos. For reviewers.")
}
