extension OutboxFile {
    /// The result of a first pass over the file, before anything is sent.
    struct Contents {
        /// The number of reports, by project slug.
        var reportCounts: [String: Int] = [:]
        /// The number of reports that the header counts but the file lacks.
        var missing: Int

        /// Returns the slug of the project whose reports are imported into `target`, or nil if the file names no
        /// project.
        func source(for target: String, chosen: String?) throws -> String? {
            if chosen == nil, reportCounts.count <= 1 { return reportCounts.keys.first }
            let slug = chosen ?? target
            guard reportCounts[slug] != nil else {
                let held = reportCounts.keys.sorted().joined(separator: ", ")
                throw Failure(
                    "the file has no reports of \(slug)."
                        + (held.isEmpty ? "" : " Choose among its projects with --from: \(held)."))
            }
            return slug
        }
    }

    func contents() throws -> Contents {
        var (contents, offset) = (Contents(missing: header.reports), start)
        while let (report, next) = try report(at: offset) {
            if let project = report.project { contents.reportCounts[project, default: 0] += 1 }
            (contents.missing, offset) = (max(contents.missing - 1, 0), next)
        }
        return contents
    }
}

extension Result<OutboxFile.Entry, OutboxFile.Damage> {
    var project: String? {
        switch self {
        case .success(let entry): entry.project
        case .failure(let damage): damage.report?.project
        }
    }
}
