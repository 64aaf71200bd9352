-- weekly retention
WITH firsts AS (
    SELECT user_id, date_trunc('week', min(event_time)) AS cohort
    FROM analytics.events
    GROUP BY user_id
), activity AS (
    SELECT DISTINCT user_id, date_trunc('week', event_time) AS wk FROM analytics.events
)
SELECT f.cohort,
       CAST(datediff(a.wk, f.cohort) / 7 AS INT) AS week_no,
       COUNT(*) AS users,
       COUNT(*) / FIRST_VALUE(COUNT(*)) OVER (PARTITION BY f.cohort ORDER BY CAST(datediff(a.wk, f.cohort) / 7 AS INT)) AS kept
FROM firsts f JOIN activity a USING (user_id)
GROUP BY 1, 2
ORDER BY 1, 2;
