import Imaging
import Recognition

if CommandLine.arguments.last == "recognition" { RecognitionWorker.serve(backgroundNiceness: 0) }
ImagingWorker.serve()
