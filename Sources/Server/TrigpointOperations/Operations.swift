import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// The services for bulk work, whole-store maintenance and other systems' protocols. They are built on `Services`.
package struct Operations: Sendable {
    package let imports: Imports
    package let archives: Archives
    package let exports: Exports
    package let samples: Samples
    package let ogc: OGCCollections
    package let open311: Open311
    package let egnss4all: EGNSS4ALL
    package let housekeeping: Housekeeping
    package let importJobs: JobQueue
    package let timestamper: Timestamper

    package init(store: Store, services: Services, options: ServerOptions) {
        let (towns, log) = (services.towns, Log(options: options))
        let importer = Importer(store: store, towns: towns, log: log)
        importJobs = JobQueue(
            store: store, log: log, width: 2,
            handlers: [
                JobHandler(RunImport.self, importer.perform), JobHandler(UndoImport.self, importer.undo),
                JobHandler(IndexReports.self, store.perform),
            ])
        imports = Imports(
            store: store, intake: services.submissions.intake, towns: towns, queues: [importJobs, services.jobs])
        archives = Archives(store: store, towns: towns, batchDuration: options.longWritePace.batch, jobs: services.jobs)
        exports = Exports(
            pdf: PDFExport(
                store: store, checks: services.findings, pictures: services.pictures, maps: services.printedMaps),
            evidence: EvidenceExport(store: store, findings: services.findings),
            photos: PhotoExports(store: store, pictures: services.pictures, copier: services.copier),
            findings: services.findings, archives: archives, gdal: services.areas.gdal, store: store)
        housekeeping = Housekeeping(
            store: store, uploads: services.uploads, imports: imports, layers: services.layerSources,
            digests: services.digests,
            reminders: services.reminders, findings: services.findings,
            clock: TrustedClock(store: store, uptime: options.uptime),
            log: log)
        timestamper = Timestamper(store: store, url: options.timestampURL, log: log)
        samples = Samples(store: store, intake: services.submissions.intake, towns: towns)
        ogc = OGCCollections(store: store, reports: services.reports)
        open311 = Open311(store: store, services: services)
        egnss4all = EGNSS4ALL(store: store, services: services)
    }
}
