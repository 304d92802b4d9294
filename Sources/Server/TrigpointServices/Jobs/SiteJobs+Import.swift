import Database
import SystemSupport
import TrigpointAPI

/// The columns of a table of jobs.
package enum JobColumn: String, SpreadsheetColumn {
    case number, name, address, postcode, town, client, crew, status, checklist

    package var headings: WordList {
        switch self {
        case .number:
            "number jobnumber jobno jobnr jobid jobref no nr ref reference projectnumber projectno auftragsnummer nummer numero numerodeobra"
        case .name: "name jobname project projectname title description bezeichnung baustelle nombre obra"
        case .address: "address siteaddress jobaddress street adresse anschrift direccion"
        case .postcode: "postcode postalcode zip zipcode plz postleitzahl cp codigopostal"
        case .town: "town city ort stadt ciudad localidad poblacion"
        case .client: "client customer clientname customername kunde auftraggeber bauherr cliente"
        case .crew: "crew team gang kolonne cuadrilla equipo"
        case .status: "status state estado"
        case .checklist: "checklist shots requiredshots checkliste"
        }
    }

    package var words: WordList {
        switch self {
        case .number: "job"
        case .address: "address adresse direccion"
        case .crew: "crew"
        case .name, .postcode, .town, .client, .status, .checklist: ""
        }
    }
}

extension SiteJobs {
    private static let maxRows = 2000
    private static let openWords: WordList =
        """
        open active live current ongoing inprogress onhold paused planned scheduled pending new offen aktiv laufend \
        pausiert geplant abierto abierta activo activa encurso enpausa
        """
    private static let closedWords: WordList =
        """
        closed complete completed done finished inactive cancelled canceled archived geschlossen abgeschlossen fertig \
        storniert cerrado cerrada terminado terminada cancelado cancelada
        """

    /// Adds a table's jobs, or updates those with the same number. An empty cell keeps what the job has.
    package func importJobs(from source: FileSource, options: FileOptions, to slug: String, as caller: Caller)
        async throws -> ImportOutcome
    {
        _ = try await store.read { try $0.projects.find(slug, for: caller, needing: .reviewer, feature: .jobs) }
        let received = try await source.receive(into: store.folder, upTo: TableContents.maxBytes)
        let memory = try await store.memory.reserveForFile()
        defer { memory.release() }
        let sheet = try await onDiskThread {
            let table = try TableContents(received, options: options, maxRows: Self.maxRows, in: store.folder)
            return try Spreadsheet<JobColumn>(table, needing: [.number], hasPositions: true, options: options)
        }
        return try await store.importing(options) { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer, feature: .jobs)
            var (outcome, seen) = (ImportOutcome(), Set<String>())
            _ = try sheet.read(each: "job") { row in
                var edit = try Self.edit(from: row, in: access, db, at: now)
                edit.number = try edit.number.map { try db.siteJobs.restoringZeros(of: $0, in: access) }
                let new = try JobContent().applying(edit)
                guard seen.insert(new.number.searchKey).inserted else {
                    throw Problem.invalid("number", "is in the file twice")
                }
                guard
                    let earlier = try db.siteJobs.list(where: "number_key = \(new.number.searchKey)", in: access).first
                else {
                    outcome.added += 1
                    return try db.siteJobs.add(new, id: SiteJob.ID(), in: access)
                }
                let changed = try JobContent(earlier.job).applying(edit)
                if changed == JobContent(earlier.job), earlier.job.isConfirmed {
                    outcome.known += 1
                } else {
                    outcome.changed += 1
                }
                if let renaming = Self.renaming(of: earlier.job, to: changed) {
                    guard try !db.siteJobs.isShared(earlier.key) else {
                        throw Problem.editConflict(
                            "\(renaming) A client has a link to this job, so change it on its page, or use another number."
                        )
                    }
                    if outcome.warnings?.count ?? 0 < 20 {
                        outcome.warnings = (outcome.warnings ?? []) + ["\(row.name): \(renaming)"]
                    }
                }
                try db.siteJobs.save(changed, as: earlier.key, in: access)
            }
            if outcome.added > 0 {
                try db.events.emit(.jobsAdded, in: access, at: now, details: [String(outcome.added)])
            }
            sheet.describe(in: &outcome)
            return outcome
        }
    }

    /// Describes a change that may mean that the row is about another job with the same number.
    private static func renaming(of job: SiteJob, to new: JobContent) -> String? {
        [("client", job.client, new.client), ("name", job.name, new.name)].first {
            !$1.isEmpty && $1.searchKey != $2.searchKey
        }
        .map { "The \($0) of job \(job.number) changes from \($1.quoted) to \($2.quoted)." }
    }

    private static func edit(
        from row: Spreadsheet<JobColumn>.Row, in access: ProjectAccess, _ db: Connection, at now: Timestamp
    ) throws -> JobEdit {
        func line(_ column: JobColumn) -> String? { row[column]?.asBareCell.asLine(maxLength: TextLimit.text) }
        var edit = JobEdit(number: line(.number) ?? "", name: line(.name), client: line(.client))
        let town = [line(.postcode), line(.town)].compactMap(\.self).joined(separator: " ").nonEmpty
        edit.address = [line(.address), town].compactMap(\.self).joined(separator: ", ").nonEmpty
        if let position = try row.position() { edit.position = .set(Point(position)) }
        if let name = line(.crew) { edit.crew = .set(try db.crews.findOrAdd(named: name, in: access, at: now)) }
        edit.checklist = row[.checklist]?.split { $0 == ";" || $0.isNewline }.map(String.init)
        if let text = line(.status) {
            let word = text.plainWords.joined()
            guard openWords.contains(word) || closedWords.contains(word) else {
                throw Problem.invalid("status", "must be open or closed, not \(text.quoted)")
            }
            edit.isOpen = openWords.contains(word)
        }
        return edit
    }
}
