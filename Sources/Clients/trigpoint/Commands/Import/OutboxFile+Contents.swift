extension OutboxFile {
    /// The result of a first pass over the file, before anything is sent.
    struct Contents {
        /// The number of entries, by project slug and kind.
        var counts: [String: [Kind: Int]] = [:]
        /// The number of entries that the header counts but the file lacks.
        var missing: [Kind: Int]

        /// Returns the slug of the project whose reports are imported into `target`, or nil if the file names no
        /// project.
        func source(for target: String, chosen: String?) throws -> String? {
            if chosen == nil, counts.count <= 1 { return counts.keys.first }
            let slug = chosen ?? target
            guard counts[slug] != nil else {
                let held = counts.keys.sorted().joined(separator: ", ")
                throw Failure(
                    "the file has no reports of \(slug)."
                        + (held.isEmpty ? "" : " Choose among its projects with --from: \(held)."))
            }
            return slug
        }
    }

    func contents() throws -> Contents {
        var (contents, offset) = (Contents(missing: header.counts), start)
        var unreadable = 0
        while let (entry, next) = try entry(at: offset) {
            offset = next
            guard let (subject, project) = entry.identity else {
                unreadable += 1
                continue
            }
            contents.counts[project, default: [:]][subject.kind, default: 0] += 1
            contents.missing[subject.kind, default: 0] -= 1
        }
        // An unreadable line is reported as damaged, so it is not missing too.
        for kind in Kind.allCases {
            let missing = max(contents.missing[kind] ?? 0, 0)
            contents.missing[kind] = missing > unreadable ? missing - unreadable : nil
            unreadable = max(unreadable - missing, 0)
        }
        return contents
    }
}

extension Result<OutboxFile.Entry, OutboxFile.Damage> {
    var identity: (subject: OutboxFile.Subject, project: String)? {
        switch self {
        case .success(let entry): (entry.subject, entry.project)
        case .failure(let damage): damage.entry
        }
    }
}
