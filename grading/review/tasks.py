from grading.review.rubrics import REFRESH
from grading.review.together import TOGETHER
from ui import jobs

for batch in (REFRESH, TOGETHER):
    jobs.step(batch.kind)(batch.step)
