"""Every lesson, by name, in the order of teaching."""

from pcaview.lessons.course.best_line import BestLine
from pcaview.lessons.course.best_shadow import BestShadow
from pcaview.lessons.course.eigenvectors import Eigenvectors
from pcaview.lessons.course.flat_pictures import FlatPictures
from pcaview.lessons.course.how_many import HowMany
from pcaview.lessons.course.kept_and_lost import KeptAndLost
from pcaview.lessons.course.leakage import Leakage
from pcaview.lessons.course.many_dimensions import ManyDimensions
from pcaview.lessons.course.outliers import OutliersLesson
from pcaview.lessons.course.reading_components import ReadingComponents
from pcaview.lessons.course.recipe import Procedure
from pcaview.lessons.course.units_and_codes import UnitsAndCodes
from pcaview.lessons.lesson import Lesson

LESSONS: dict[str, type[Lesson]] = {
    lesson.name: lesson
    for lesson in (
        BestLine,
        KeptAndLost,
        Eigenvectors,
        Procedure,
        BestShadow,
        ReadingComponents,
        HowMany,
        UnitsAndCodes,
        OutliersLesson,
        FlatPictures,
        Leakage,
        ManyDimensions,
    )
}
