import Imaging
import Recognition

if CommandLine.arguments.last == "recognition" { RecognitionWorker.serve() }
ImagingWorker.serve()
