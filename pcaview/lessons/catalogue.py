"""Every lesson, by name, in the order of teaching."""

from pcaview.lessons.best_line import BestLine
from pcaview.lessons.best_shadow import BestShadow
from pcaview.lessons.eigenvectors import Eigenvectors
from pcaview.lessons.flat_pictures import FlatPictures
from pcaview.lessons.how_many import HowMany
from pcaview.lessons.kept_and_lost import KeptAndLost
from pcaview.lessons.leakage import Leakage
from pcaview.lessons.lesson import Lesson
from pcaview.lessons.many_dimensions import ManyDimensions
from pcaview.lessons.outliers import Outliers
from pcaview.lessons.reading_components import ReadingComponents
from pcaview.lessons.recipe import Recipe
from pcaview.lessons.units_and_codes import UnitsAndCodes

LESSONS: dict[str, type[Lesson]] = {
    lesson.name: lesson
    for lesson in (
        BestLine,
        KeptAndLost,
        Eigenvectors,
        Recipe,
        BestShadow,
        ReadingComponents,
        HowMany,
        UnitsAndCodes,
        Outliers,
        FlatPictures,
        Leakage,
        ManyDimensions,
    )
}
