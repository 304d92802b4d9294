import Cryptography
import Database
import Media
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Adds, serves and erases the PDFs of reports and jobs.
package struct Documents: Sendable {
    /// The sizes of a page's picture, by its longer side in pixels.
    package enum PageSize: Int, Sendable {
        case thumbnail = 400
        case full = 2400
    }

    private static let maxWordBytes = 200_000

    let store: Store
    let uploads: Uploads
    let tools: MediaTools
    let derived: DerivedFiles

    /// Adds a document from a request, which is not read unless the caller may add one.
    ///
    /// - Parameter name: The file's name. A form has its own.
    package func add(
        _ source: FileSource, named name: String?, to owner: DocumentOwner, in slug: String, as caller: Caller
    ) async throws -> CreationResult<ReportDocument> {
        try await store.read {
            try $0.documents.shelf(of: owner, in: slug, for: caller).access.require(feature: .attachments)
        }
        let received = try await source.receive(into: store.folder, upTo: ReportDocument.maxBytes)
        return try await save(
            IncomingPhoto(file: received.incoming, fileName: name ?? received.fileName), to: owner, in: slug, as: caller
        )
    }

    /// Adds a document from a finished upload, and then removes the upload.
    package func add(upload: UploadID, to owner: DocumentOwner, in slug: String, as caller: Caller) async throws
        -> CreationResult<ReportDocument>
    {
        let earlier = try await store.read {
            try $0.documents.first(
                on: $0.documents.shelf(of: owner, in: slug, for: caller), where: "upload_id = \(upload)")
        }
        if let earlier { return CreationResult(value: earlier, isRepeat: true) }
        guard let file = try await uploads.assemble(upload, of: caller.handedInBy ?? caller.signedIn()) else {
            throw Problem.uploadUnavailable(upload.description)
        }
        guard file.file.byteCount <= ReportDocument.maxBytes else {
            throw Problem.bodyTooLarge("The file", limit: ReportDocument.maxBytes)
        }
        let creation = try await save(file, to: owner, in: slug, as: caller)
        try? await uploads.remove([upload])
        return creation
    }

    package func find(_ id: ReportDocument.ID, in slug: String, as caller: Caller) async throws -> (
        document: ReportDocument, owner: DocumentOwner
    ) {
        try await store.read { try $0.documents.find(id, in: $0.projects.find(slug, for: caller)) }
    }

    package func download(_ id: ReportDocument.ID, in slug: String, as caller: Caller) async throws -> Download {
        let document = try await find(id, in: slug, as: caller).document
        return Download(
            .file(try await store.files.open(.original(document.digest))), mediaType: "application/pdf",
            name: document.stem, extension: "pdf")
    }

    /// Opens the picture of a page, making it first if need be. The document must come from `find`.
    package func page(_ number: Int, _ size: PageSize, of document: ReportDocument) async throws -> File {
        guard (1...max(document.pageCount, 1)).contains(number) else {
            throw Problem.notFound("The document has \(document.pageCount.counting("page")).")
        }
        let hash = try document.digest
        let picture = StoredFile.page(number, side: size.rawValue, of: hash)
        do {
            try await derived.once(for: picture) {
                try await derived.make(picture, from: hash) {
                    try await tools.picture(ofPage: number, inPDF: $0, side: size.rawValue, in: $1)
                }
            }
        } catch let error as MediaError {
            throw Problem(error) { .pictureUnreadable("Page \(number)", cause: $0) }
        }
        return try await store.files.open(picture)
    }

    package func mayErase(from owner: DocumentOwner, in slug: String, as caller: Caller) async throws -> Bool {
        try await store.read { db in
            do { try db.documents.shelf(of: owner, in: slug, for: caller).requireErasable() } catch is Problem {
                return false
            }
            return true
        }
    }

    /// Erases a document, and returns what it belonged to.
    @discardableResult
    package func erase(_ id: ReportDocument.ID, in slug: String, as caller: Caller) async throws -> DocumentOwner {
        let (owner, hashes) = try await store.write { db, now in
            let owner = try db.documents.find(id, in: db.projects.find(slug, for: caller)).1
            let shelf = try db.documents.shelf(of: owner, in: slug, for: caller)
            try shelf.requireErasable()
            let hashes = try db.documents.erase(
                from: shelf.table, where: "id = \(id)", inProject: shelf.access.key, at: now)
            try shelf.noteChange(ofReport: .documentErased, ofJob: .jobDocumentErased, db, at: now)
            try db.bin.finishErasing(inProject: shelf.access.key, at: now)
            return (owner, hashes)
        }
        await store.removeUnusedOriginals(hashes)
        return owner
    }

    private func save(_ incoming: IncomingPhoto, to owner: DocumentOwner, in slug: String, as caller: Caller)
        async throws -> CreationResult<ReportDocument>
    {
        let (file, name) = (incoming.file, incoming.fileName?.nonEmpty ?? "Document.pdf")
        let (pageCount, words) = try await read(file, called: name)
        return try await store.keep([file]) { db, now in
            let shelf = try db.documents.shelf(of: owner, in: slug, for: caller)
            let isSame: SQL = "sha256 = \(file.hash)"
            if let earlier = try db.documents.first(on: shelf, where: isSame) {
                return CreationResult(value: earlier, isRepeat: true)
            }
            try shelf.access.require(feature: .attachments)
            try shelf.requireOpen()
            let limit = ReportDocument.maxCount
            guard try db.count("SELECT 1 FROM \(shelf.table) WHERE \(shelf.rows)", upTo: limit) < limit else {
                throw Problem.limitReached("A report or a job can have \(limit) documents. Erase one first.")
            }
            try db.run(
                """
                INSERT INTO \(shelf.table) (id, \(shelf.column), sha256, byte_count, file_name, page_count, upload_id,
                    created_at, words)
                VALUES (\(ReportDocument.ID()), \(shelf.key), \(file.hash), \(file.byteCount), \(name), \(pageCount),
                    \(incoming.upload), \(now), \(words))
                """)
            try db.quotas.addStoredBytes(file.byteCount, toProject: "\(shelf.access.key)")
            if incoming.upload == nil { try db.quotas.requireRoomForUploads(inProject: shelf.access.key, at: now) }
            try shelf.noteChange(ofReport: .documentAdded, ofJob: .jobDocumentAdded, db, at: now)
            guard let added = try db.documents.first(on: shelf, where: isSame) else { throw Problem.internalError }
            return CreationResult(value: added, isRepeat: false)
        }
    }

    /// Returns the number of pages, and each word of the name and the text once. Search needs no more than that.
    private func read(_ file: IncomingFile, called name: String) async throws -> (pageCount: Int, words: String) {
        let scratch = try await ScratchFolder(in: store.folder)
        defer { withExtendedLifetime(scratch) {} }
        do {
            guard MediaTools.isPDF(leadingBytes: file.leadingBytes) else {
                throw MediaError.unreadable("it is not a PDF")
            }
            let pageCount = try await tools.pageCount(ofPDF: file.path, in: scratch.folder)
            let text = try await name + " " + tools.text(ofPDF: file.path, in: scratch.folder)
            var (seen, words) = (Set<Substring>(), "")
            for word in text.split(whereSeparator: \.isWhitespace) where seen.insert(word).inserted {
                guard words.utf8.count < Self.maxWordBytes else { break }
                words += String(word.unicodeScalars.prefix(1000)).withoutControlCharacters + " "
            }
            return (pageCount, words.searchKey)
        } catch let error as MediaError {
            throw Problem(error) {
                Problem(415, .notADocument, "Unreadable document", "\(name.quoted) cannot be read: \($0).")
            }
        }
    }
}

extension ReportDocument {
    package var digest: SHA256Digest {
        get throws {
            guard let hash = SHA256Digest(sha256) else { throw Problem.internalError }
            return hash
        }
    }

    /// The name without `.pdf`.
    package var stem: String { name.replacing(/(?i)\.pdf$/, with: "") }
}

extension DocumentShelf {
    fileprivate func requireOpen() throws {
        guard let report else { return }
        guard !access.isHeldByTask(report) else { throw Problem.reportHeldByTask }
        guard !access.isLocked(report) else { throw Problem.locked }
    }

    fileprivate func requireErasable() throws {
        try requireOpen()
        guard let report, !access.lets(eraseDocumentOf: report) else { return }
        throw Problem.forbidden("This report is an approved record, so only an owner can erase its documents.")
    }

    fileprivate func noteChange(ofReport: Event.Action, ofJob: Event.Action, _ db: Connection, at now: Timestamp) throws
    {
        guard let report else {
            return try db.events.emit(ofJob, in: access, at: now, details: job.map { [$0.number] } ?? [])
        }
        try db.reportWriter.updateSearchIndex(for: report.key)
        try db.reportWriter.update(report.key, [.touch], in: access, at: now)
        try db.events.emit(ofReport, in: access, at: now, report: report.id)
    }
}
