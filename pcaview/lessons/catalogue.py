"""Every lesson, by name, in the order of teaching."""

from pcaview.lessons.foundations.best_line import BestLine
from pcaview.lessons.foundations.best_projection import BestProjection
from pcaview.lessons.foundations.covariance import CovarianceMatrix
from pcaview.lessons.foundations.eigenvectors import Eigenvectors
from pcaview.lessons.foundations.first_look import FirstLook
from pcaview.lessons.foundations.how_many import HowMany
from pcaview.lessons.foundations.kept_and_lost import KeptAndLost
from pcaview.lessons.foundations.reading_components import ReadingComponents
from pcaview.lessons.foundations.recipe import StepByStep
from pcaview.lessons.lesson import Lesson
from pcaview.lessons.practice.checklist import Checklist
from pcaview.lessons.practice.curved import CurvedData
from pcaview.lessons.practice.images import ImageCompression
from pcaview.lessons.practice.leakage import Leakage
from pcaview.lessons.practice.many_dimensions import ManyDimensions
from pcaview.lessons.practice.outliers import OutliersAndStrips
from pcaview.lessons.practice.overlap import Overlap
from pcaview.lessons.practice.units_and_codes import UnitsAndCodes

LESSONS: dict[str, type[Lesson]] = {
    lesson.name: lesson
    for lesson in (
        *(FirstLook, BestLine, KeptAndLost, CovarianceMatrix, Eigenvectors, StepByStep),
        *(BestProjection, ReadingComponents, HowMany),
        *(UnitsAndCodes, OutliersAndStrips, Overlap, CurvedData, Leakage, ManyDimensions),
        *(ImageCompression, Checklist),
    )
}
